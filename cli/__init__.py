"""Parses the command line and prints. Each module is named for its command.

main.py is the entry point. app.py and arguments/ hold the flags and the help.
"""
