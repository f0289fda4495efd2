"""Shows outside text in a post as text."""

import re


def code(text: str) -> str:
    """Leave no markup in one line, and nothing that a client would take for a mention."""
    inert = re.sub("(?i)nostr:", "nostr ", text.replace("`", "'").replace("@", "＠"))
    return f"`{inert or '-'}`"


def fenced(text: str) -> str:
    """Show every character as it is, in a block that the text cannot close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
