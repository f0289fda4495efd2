"""`beekeep owners`.

The commands that only read the index do not import the roster or the bridge, which take a second to
load.
"""
