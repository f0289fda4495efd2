"""Writes and signs an agent's posts, and delivers them from the outbox to the relay."""
