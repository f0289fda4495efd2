"""Alembic runs this inside the transaction that `Ledger.open` has begun."""

from alembic import context

from beekeep.ledger.schema import metadata  # Alembic loads this file outside the package

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
