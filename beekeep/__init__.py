"""Run a roster of named AI agents in a team's Nostr chat."""
