"""Parses the command line and prints. Each module is named for its command.

main.py is the entry point. app.py and declarations/ hold the flags and the help.
"""
