"""`beekeep task`: one bounded run of an agent outside the chat."""
