"""Scheduled prompts and the daily digest, which the service posts."""
