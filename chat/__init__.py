"""The rules of the chat, shared by all that read it: marks, addressing, threads and posts."""
