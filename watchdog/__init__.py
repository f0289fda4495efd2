"""Reply-watch: finds requests that the relay shows as open, and nudges, restarts or calls a person.

It has no model. It believes the relay, and reads the ledger only for reasons to hold back.
"""
