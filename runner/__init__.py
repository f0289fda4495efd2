"""Starts, follows and charges a roster's agents. It reads and posts nothing in the chat.

launcher.py plans how an agent starts, session.py runs it, and charging.py counts its turns. The
worker modules run an agent outside the chat, for a review, a build, a task or an eval.
"""
