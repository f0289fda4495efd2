"""A team under load and faults, judged from the relay alone."""
