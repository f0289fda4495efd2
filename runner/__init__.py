"""Starts, follows and charges a roster's agents. It knows nothing of the chat."""
