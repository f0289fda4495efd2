"""The text of the posts about an incident, given what has been posted already. Pure."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from ...chat.markup import code
from ...common.units import format_duration
from ...ledger.incidents import Episode, Told

LISTED = 25
"""A message names this many monitors of one sort, and counts the rest."""


class News(NamedTuple):
    text: str
    told: list[Episode]
    """The episodes that it covers, as they stand once it is posted."""


def opening(episodes: Sequence[Episode]) -> News:
    """List the failures, even of monitors that have recovered. Recoveries follow as replies."""
    return News(_untold(episodes, ""), [_first_told(episode) for episode in episodes])


def update(episodes: Sequence[Episode], steady_after: float, now: float) -> News:
    new = [e for e in episodes if e.told == "nothing"]
    flapping = [e for e in episodes if e.told in ("down", "up") and e.flaps > e.told_flaps]
    recovered = [
        e for e in episodes if (e.told, e.state) == ("down", "up") and e.flaps == e.told_flaps
    ]
    steady = [e for e in episodes if e.told == "flapping" and now - e.changed_at >= steady_after]
    quiet = format_duration(steady_after)

    def flaps(episode: Episode) -> str:
        return f"{code(episode.name)} went down again: {code(episode.text)}."

    def settled(episode: Episode) -> str:
        how = f"after going down {episode.flaps + 1} times"
        if episode.up_at is None:
            return f"🔴 {code(episode.name)} has stayed down for {quiet}, {how}."
        return f"🟢 {_recovery(episode)} It has been steady for {quiet}, {how}."

    parts = [
        _untold(new, "more "),
        _listing(recovered, "🟢", "monitors are up again", _recovery),
        _listing(flapping, "🟠", "monitors went down again", flaps),
        f"Nothing more about {'it' if len(flapping) == 1 else 'them'} until steady for {quiet}."
        if flapping
        else "",
        _listing(steady, "", "monitors have stopped flapping", settled),
    ]
    told = [
        *map(_first_told, new),
        *(_told(episode, "flapping") for episode in flapping),
        *(_told(episode, episode.state) for episode in (*recovered, *steady)),
    ]
    return News("\n\n".join(filter(None, parts)), told)


def is_all_told(episodes: Sequence[Episode]) -> bool:
    return all(e.told == e.state and e.flaps == e.told_flaps for e in episodes)


def reminder(down: Sequence[Episode], waited: float) -> str:
    still = _listing(
        down, "🔴", "monitors are still down", lambda e: f"{code(e.name)} is still down."
    )
    return f"{still}\n\nNobody on call has reacted or replied in {format_duration(waited)}."


def summary(episodes: Sequence[Episode]) -> str:
    """Tell the present state at once, for a reader who has no thread."""
    recovered = [e for e in episodes if e.kind == "down" and e.up_at is not None]
    others = [e for e in episodes if e.kind != "down" or e.up_at is None]
    parts = (_untold(others, ""), _listing(recovered, "🟢", "monitors are up again", _recovery))
    return "\n\n".join(filter(None, parts))


def _first_told(episode: Episode) -> Episode:
    return replace(episode, told="down" if episode.kind == "down" else "up")


def _told(episode: Episode, told: Told) -> Episode:
    return replace(episode, told=told, told_flaps=episode.flaps)


def _untold(episodes: Sequence[Episode], more: str) -> str:
    failures = [episode for episode in episodes if episode.kind == "down"]
    notices = [episode for episode in episodes if episode.kind != "down"]
    parts = (
        _listing(failures, "🔴", f"{more}monitors are down", _failure),
        _listing(notices, "", f"{more}notices from Uptime Kuma", _notice),
    )
    return "\n\n".join(filter(None, parts))


def _listing(
    episodes: Sequence[Episode], sign: str, heading: str, line: Callable[[Episode], str]
) -> str:
    if len(episodes) <= 1:
        return "".join(f"{sign} {line(episode)}".lstrip() for episode in episodes)
    lines = [f"- {line(episode)}" for episode in episodes[:LISTED]]
    if rest := len(episodes) - len(lines):
        lines.append(f"- and {rest} more")
    return "\n".join([f"{sign} {len(episodes)} {heading}:".lstrip(), *lines])


def _failure(episode: Episode) -> str:
    return f"{_subject(episode)} is down since {_time(episode.down_at)}: {code(episode.text)}"


def _recovery(episode: Episode) -> str:
    at = episode.up_at or episode.down_at
    down_for = format_duration(at - episode.down_at)
    return f"{code(episode.name)} is up since {_time(at)}, after {down_for}."


def _notice(episode: Episode) -> str:
    if episode.kind == "test":
        return f"🔔 A test from Uptime Kuma's notification {code(episode.name)}. It works."
    if episode.kind == "certificate":
        return f"🔏 {_subject(episode)} needs renewing: {code(episode.text)}"
    if episode.kind == "up":
        timed = episode.up_at != episode.down_at
        told = (
            _recovery(episode)
            if timed
            else f"{code(episode.name)} is up since {_time(episode.down_at)}."
        )
        return f"🟢 {told} No alarm had reached us for it."
    return f"ℹ️ Uptime Kuma says: {code(episode.text)}"


def _subject(episode: Episode) -> str:
    return code(episode.name) + (f" ({code(episode.target)})" if episode.target else "")


def _time(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%H:%M:%S UTC on %d %b")
