"""Reads contracts from a commit, and shows them in a prompt.

A contract is an interface that two agents have agreed on. It is kept as a file with the code.
"""

from collections.abc import Sequence

from ... import prompts
from ...common.text import fenced
from ...ledger.contracts import FOLDER, Contract

MAX_SHOWN = 10


def section(committed: dict[str, str], agreed: Sequence[Contract] = ()) -> str:
    """Show contracts in a prompt. One in `agreed` replaces the committed file at its path."""
    texts = committed | {contract.path: contract.text for contract in agreed}
    notes = "\n\n".join(fenced(text.strip()) for text in texts.values())
    return prompts.render("contracts/section", notes=notes, folder=FOLDER) if texts else ""
