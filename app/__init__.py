"""Puts the parts together: the list of features, the long-running processes, reload and doctor."""
