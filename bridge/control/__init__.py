"""Control commands such as stop and pause, which use no model.

`issue_orders` stores a command from the chat, the command line or the console as one order for
each agent. That agent's own bridge carries the order out, in `execute_orders`.
"""
