"""Reads the contracts that a repository holds."""

from ...ledger.contracts import FOLDER, MOST_CHARS
from ...owners.graph.git import Git, decode
from .contracts import MAX_SHOWN


def in_commit(git: Git, commit: str) -> dict[str, str]:
    """Return the text of each contract that a commit holds, by its path."""
    listed = git.run("ls-tree", "-z", commit, f"{FOLDER}/").split(b"\0")[:-1]
    entries = [decode(entry).split(maxsplit=3) for entry in listed]
    return {
        path: decode(git.run("cat-file", "blob", blob))[: 2 * MOST_CHARS]
        for _, kind, blob, path in entries[:MAX_SHOWN]
        if kind == "blob"
    }
