"""Tells another webhook of alarms that the relay cannot be given."""

import time
from collections.abc import Callable
from typing import NoReturn

import anyio
import httpx
from sqlalchemy import Connection

from ...common.logs import log
from ...common.waiting import Bell
from ...common.web import call
from ...ledger import incidents
from ...ledger.database import Ledger
from ...ledger.incidents import Episode
from . import wording

PATIENCE_S = 8
"""With the relay seemingly up, an alarm that it has not taken in this long goes here too."""

_TEXT_CHARS = 1900  # Discord takes 2,000


async def keep_telling(
    url: httpx.URL, ledger: Ledger, relay_is_up: Callable[[], bool], bell: Bell
) -> NoReturn:
    while True:
        before = time.time() - (PATIENCE_S if relay_is_up() else 0)
        episodes = await ledger.read(_unheard)
        if due := [episode for episode in episodes if episode.changed_at <= before]:
            text = f"beekeep cannot post this in the team's chat yet:\n{wording.summary(due)}"
            # Slack and Mattermost read `text`, and Discord `content`.
            body = {"text": text, "content": text[:_TEXT_CHARS]}
            if problem := await call("POST", url, json=body):
                log.warning("fallback.failed", problem=problem)
                await anyio.sleep(PATIENCE_S)
            else:
                await ledger.write(incidents.note_fallback, due)
        await anyio.sleep(1)  # so that a burst is one call
        await bell.wait(1 if episodes else PATIENCE_S)


def _unheard(db: Connection) -> list[Episode]:
    """List the episodes whose present state neither the relay nor the fallback has had."""
    found = []
    for incident, delivered_until in incidents.undelivered(db):
        for episode in incidents.episodes_of(db, incident):
            is_posted = episode.told == episode.state and episode.changed_at <= delivered_until
            heard = is_posted or episode.told == "flapping"
            if not heard and episode.told_fallback != episode.state:
                found.append(episode)
    return found
