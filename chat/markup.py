"""Shows outside text in a post as text."""

import re

from ..common.text import fenced as fenced


def code(text: str) -> str:
    """Leave no markup in one line, and nothing that a client would take for a mention."""
    inert = re.sub("(?i)nostr:", "nostr ", text.replace("`", "'").replace("@", "＠"))
    return f"`{inert or '-'}`"
