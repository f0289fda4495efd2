"""The HTTP routes of `beekeep serve`."""
