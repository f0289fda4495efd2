"""Shows a running turn to people: in its thread, and in Buzz's activity panel."""
