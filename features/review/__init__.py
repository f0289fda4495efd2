"""Reviews, builds and contracts for a roster's agents, from the command line and in chat.

`owners` holds what they are. Here they get agents, budgets, a place in the ledger and a thread.
"""
