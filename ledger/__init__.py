"""Durable state, shared by all of a host's processes.

Each module holds plain functions that take a connection. `Ledger.write` runs one as a transaction
on a worker thread, so no transaction spans an `await` and a busy ledger never stalls the loop.
"""
