"""Agents that own parts of a repository: routing to them, their context, and their tools."""
