"""`beekeep doctor`: a live check of the set-up, with the command that mends each failure."""
