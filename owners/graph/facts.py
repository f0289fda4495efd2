"""What the index keeps of a file."""

from typing import NamedTuple

# A file's terms come from its text and, behind these marks, from its path and its definitions.
PATH, SYMBOL = "p:", "s:"
BYTES_PER_TOKEN = 4

Stamp = int | str
"""A number that differs whenever a file does, or else the reason why it is not to be read."""


class Edges(NamedTuple):
    definitions: str
    uses: str
    symbols: int
    """How many definitions there are."""
    links: int
    """How many uses."""


class Facts(NamedTuple):
    path: str
    state: str
    """`parsed`, `unparsable` or `text` if the file was read, and else the reason why not."""
    tokens: int = 0
    length: int = 0
    terms: str = ""
    edges: Edges | None = None


def tokens_in(text: bytes | str) -> int:
    """Estimate what a model would count. No one tokenizer is right for every agent."""
    size = len(text if isinstance(text, bytes) else text.encode(errors="replace"))
    return -(-size // BYTES_PER_TOKEN)
