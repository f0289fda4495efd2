"""Finds the files that a change probably forgot."""
