"""The review gate: two lenses that do not see each other's verdict, of which both must pass."""
