"""The team file: its schema, loading it, the keys that it names, and the starter team."""
