"""Reads buzz-acp's settings as a roster's. docs/switching.md maps each of them."""
