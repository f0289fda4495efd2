"""Interface notes that two agents have agreed on, as files that are kept with the code."""

from collections.abc import Sequence

from ... import prompts
from ...common.text import fenced
from ...ledger.contracts import FOLDER, MOST_CHARS, Contract
from ...owners.graph.git import Git, decode

_MOST_SHOWN = 10


def kept_at(git: Git, commit: str) -> dict[str, str]:
    """Return the text of each contract that a commit holds, by its path."""
    listed = git.run("ls-tree", "-z", commit, f"{FOLDER}/").split(b"\0")[:-1]
    entries = [decode(entry).split(maxsplit=3) for entry in listed]
    return {
        path: decode(git.run("cat-file", "blob", blob))[: 2 * MOST_CHARS]
        for _, kind, blob, path in entries[:_MOST_SHOWN]
        if kind == "blob"
    }


def section(kept: dict[str, str], agreed: Sequence[Contract] = ()) -> str:
    """Show contracts in a prompt. One that was just agreed takes the place of its older file."""
    texts = kept | {contract.path: contract.text for contract in agreed}
    notes = "\n\n".join(fenced(text.strip()) for text in texts.values())
    return prompts.render("contracts/section", notes=notes, folder=FOLDER) if texts else ""
