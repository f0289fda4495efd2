"""Alembic migrations. Revisions are numbered, so that a newer ledger can be told from an older."""
