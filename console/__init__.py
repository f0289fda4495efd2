"""The HTTP routes of `beekeep serve`: the web console, and the probes for monitoring."""
