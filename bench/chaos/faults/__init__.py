"""What is done to the team. Each file has one family of faults, and lanes.py times them."""
