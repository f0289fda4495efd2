"""`beekeep proxy`: the guards without the bridge, looking like an ordinary agent."""
