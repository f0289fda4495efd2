"""Small things that every part needs: errors, units, limits, secrets, locks and logs."""
