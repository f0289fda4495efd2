"""Copies the memory that an agent kept under buzz-acp into its notes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection

from ..common.errors import ConfigError, OperatorError
from ..common.text import one_line, well_formed
from ..ledger import notes
from ..ledger.database import Ledger
from ..relay import memory
from ..relay.detection import Relay
from ..relay.errors import RelayError
from ..relay.link import open_link
from ..roster.loading import Agent, Roster
from ..runner import launcher
from .startup import self_command

_MAX_NAME_CHARS = 80  # the agent's tool could not change or delete a note with a longer name


@dataclass
class Copied:
    """Lists of slugs, which are also the names of the notes."""

    saved: list[str] = field(default_factory=list)
    """In the notes now, by this run or an earlier one."""
    differing: list[str] = field(default_factory=list)
    """A note of that name says something else, and was left alone."""
    too_large: list[str] = field(default_factory=list)
    unreadable: int = 0


def overflow_file(roster: Roster, agent: Agent) -> Path:
    """Holds the text of the entries that did not fit in the notes."""
    return roster.path.parent / "secrets" / f"{agent.name}.memory.md"


async def copy_memory(roster: Roster, agent: Agent) -> Copied:
    """Raise OperatorError, with the command that tries again, if the relay cannot be read."""
    found, redact = await _read(roster, agent), launcher.redactor_of(roster)
    texts = {slug: redact(well_formed(text or "")) for slug, text in found.entries.items()}
    copied = Copied()
    if texts:
        async with Ledger.open(roster) as ledger:
            copied = await ledger.write(_save, roster.pubkey_of(agent), texts)
    if copied.too_large:
        _write_overflow(overflow_file(roster, agent), {s: texts[s] for s in copied.too_large})
    copied.unreadable = found.unreadable
    return copied


async def _read(roster: Roster, agent: Agent) -> memory.Memory:
    identity, relay = agent.slot.identity(), Relay(roster.relay_url, roster.file.relay_dialect)
    tag = identity.attestation
    owners = [tag[1]] if tag else [owner.pubkey for owner in roster.team.owners]
    try:
        async with open_link(relay, identity) as link:
            events = await memory.fetch(link, owners)
    except RelayError as error:
        raise OperatorError(
            f"Cannot read {agent.name}'s memory from {relay.url}: {error}",
            remedy=f"Try again with `{self_command(roster)} agent import-memory {agent.name}`",
        ) from None
    return memory.decrypt(identity.key, events)


def _save(db: Connection, agent: str, texts: Mapping[str, str]) -> Copied:
    """Only add notes, because the agent may have changed one since an earlier run."""
    copied, kept = Copied(), notes.load(db, agent)
    for slug, text in texts.items():
        line = one_line(text, len(text))
        if kept.get(slug, line) != line:
            copied.differing.append(slug)
        elif line:
            fits = len(slug) <= _MAX_NAME_CHARS and notes.save(db, agent, slug, line)
            (copied.saved if fits else copied.too_large).append(slug)
    return copied


def _write_overflow(path: Path, texts: Mapping[str, str]) -> None:
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text("\n".join(f"# {s}\n\n{text}\n" for s, text in texts.items()), "utf-8")
    except OSError as error:
        problem = f"Cannot write {path}: {error.strerror}"
        raise ConfigError(problem, remedy="Mend or remove it") from None
