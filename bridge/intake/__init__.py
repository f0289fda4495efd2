"""Reads messages from the relay, decides which are requests, and stores them."""
