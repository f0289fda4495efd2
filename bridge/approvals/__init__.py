"""Asks people in a thread for an approval or an answer, and counts their votes."""
