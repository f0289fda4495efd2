"""Turns mentions into turns, and turns into answers. Begin with request_flow.py."""
