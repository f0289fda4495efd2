"""Queues an agent's activity for Buzz's panel, and sends it while the quota has room to spare."""

import itertools
from collections import deque
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NoReturn

from ...common import clock
from ...common.logs import log
from ...common.waiting import Bell
from ...relay.activity_frames import MAX_PLAIN_BYTES, Item, frame
from ...relay.errors import Refused, RelayError
from ...relay.events import compact
from ...relay.link import Link

EVERY_S = 5
"""One frame carries all that has happened since the last."""

_LIVENESS_S = 10  # Desktop forgets a turn after about 25 s without a sign
_BACKLOG = 200


@dataclass(frozen=True)
class ReportedTurn:
    channel: str
    session: str
    id: str
    started_at: float


class ActivityFrames:
    """If the agent is too quick or the quota too short, the oldest activity is dropped."""

    def __init__(self) -> None:
        self._queue = deque[Item](maxlen=_BACKLOG)
        self._running: set[ReportedTurn] = set()
        self._numbers = itertools.count(1)
        self._changed = Bell()

    def begin(self, turn: ReportedTurn, requests: list[str]) -> None:
        self._running.add(turn)
        self.add(turn, "turn_started", {"source": "channel", "triggeringEventIds": requests})

    def end(self, turn: ReportedTurn, kind: str, payload: object) -> None:
        self._running.discard(turn)
        self.add(turn, kind, payload)

    def add(self, turn: ReportedTurn, kind: str, payload: object) -> None:
        self._queue.append(
            {
                "seq": next(self._numbers),
                "timestamp": _rfc3339(clock.now()),
                "kind": kind,
                "agentIndex": 0,
                "channelId": turn.channel,
                "sessionId": turn.session,
                "turnId": turn.id,
                "startedAt": _rfc3339(turn.started_at),
                "payload": payload,
            }
        )
        self._changed.ring()

    async def keep_sending(self, link: Link) -> NoReturn:
        alive_at, problem = clock.monotonic(), ""
        while True:
            while not (self._queue or self._running):
                await self._changed.wait()
                alive_at = clock.monotonic()
            if link.quota.has_spare_event(clock.monotonic()):
                if clock.monotonic() - alive_at >= _LIVENESS_S:
                    alive_at = clock.monotonic()
                    for turn in self._running:
                        self.add(turn, "turn_liveness", {})
                if (refusal := await self._send(link)) not in ("", problem):
                    problem = refusal
                    remedy = "Run `beekeep doctor`: the relay must know the agent's owner"
                    log.warning(
                        "frames.refused", agent=link.identity.name, problem=problem, remedy=remedy
                    )
            await clock.sleep(EVERY_S)

    async def _send(self, link: Link) -> str:
        """Return the relay's reason if it refuses frames for good."""
        items, size = list[Item](), 0
        while self._queue and size <= MAX_PLAIN_BYTES:
            size += len(compact(self._queue[0]).encode())
            if size <= MAX_PLAIN_BYTES:
                items.append(self._queue.popleft())
            elif not items:  # no frame could hold it
                self._queue.popleft()
        key, attestation = link.identity.key, link.identity.attestation
        try:
            if items and attestation:
                await link.publish(frame(key, attestation[1], items).sign(key))
        except RelayError as error:
            return str(error) if isinstance(error, Refused) and not error.passing else ""
        return ""


def _rfc3339(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds")
