"""`beekeep review`, `beekeep owners build`, `beekeep result` and `beekeep eval`."""
