"""beekeep beside buzz-acp, on a real Buzz relay: their speed, and what they do under faults."""
