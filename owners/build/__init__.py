"""Owner builds: an owner makes a change in a throwaway checkout, until the gate passes it."""
