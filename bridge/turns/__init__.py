"""Runs an agent's turns for stored requests, and stores the posts that end them."""
