"""Control without a model. `giving` stores an order, for the chat's `commands` or the command
line, and each agent's own bridge carries it out in `obeying`."""
