"""`beekeep owners`. Nothing here imports the roster or the bridge, which take a second to load."""
