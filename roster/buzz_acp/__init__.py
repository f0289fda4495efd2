"""Reads buzz-acp's settings as a roster's. docs/reference/buzz-acp-settings.md maps each."""
