"""Nostr: keys, events, the dialects of relays, and the connection to one."""
