"""Reads contracts from a commit, and shows them in a prompt.

A contract is an interface that two agents have agreed on. It is kept as a file with the code.
"""

from collections.abc import Sequence

from ... import prompts
from ...common.text import fenced
from ...ledger.contracts import FOLDER, MOST_CHARS, Contract
from ...owners.graph.git import Git, decode

_MAX_SHOWN = 10


def in_commit(git: Git, commit: str) -> dict[str, str]:
    """Return the text of each contract that a commit holds, by its path."""
    listed = git.run("ls-tree", "-z", commit, f"{FOLDER}/").split(b"\0")[:-1]
    entries = [decode(entry).split(maxsplit=3) for entry in listed]
    return {
        path: decode(git.run("cat-file", "blob", blob))[: 2 * MOST_CHARS]
        for _, kind, blob, path in entries[:_MAX_SHOWN]
        if kind == "blob"
    }


def section(committed: dict[str, str], agreed: Sequence[Contract] = ()) -> str:
    """Show contracts in a prompt. One in `agreed` replaces the committed file at its path."""
    texts = committed | {contract.path: contract.text for contract in agreed}
    notes = "\n\n".join(fenced(text.strip()) for text in texts.values())
    return prompts.render("contracts/section", notes=notes, folder=FOLDER) if texts else ""
