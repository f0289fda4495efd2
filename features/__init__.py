"""Optional parts. Each is imported only when the roster or the command uses it."""
