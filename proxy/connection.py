"""JSON-RPC with an agent's process: our calls and their responses, and all else that it sends."""

import itertools
from collections.abc import Callable
from contextlib import suppress

from ..common.waiting import Gong
from . import frames
from .frames import Message, Oversized
from .process import AgentProcess


class Connection:
    def __init__(self, agent: AgentProcess) -> None:
        self.gone = False
        self.farewell = "its session was closed"
        self._agent = agent
        self._ids = itertools.count(1)
        self._responses: dict[int, Message | None] = {}
        self._responded = Gong()

    def send(self, message: Message) -> None:
        self._agent.stdin.write(frames.encode(message) + b"\n")

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._agent.child.kill()

    def next_id(self) -> int:
        return next(self._ids)

    async def call(self, method: str, params: Message) -> Message | None:
        """Return the response, or None if the agent has gone."""
        request_id = self.next_id()
        self._responses[request_id] = None
        self.send(frames.request(request_id, method, params))
        try:
            while self._responses[request_id] is None and not self.gone:
                await self._responded.next.wait()
            return self._responses[request_id]
        finally:
            del self._responses[request_id]

    async def read(self, take: Callable[[Message], None], on_skipped: Callable[[], None]) -> None:
        """Give `take` each message that is not the response to a `call`, until the agent goes."""
        try:
            while (batch := await self._agent.read()) is not None:
                for frame in batch:
                    if isinstance(frame, Oversized):
                        self._refuse(frame, take)
                        on_skipped()
                    elif message := frames.decode(frame):
                        self._deliver(message, take)
            self.farewell = await self._agent.farewell()
        finally:
            self.gone = True
            self._responded.strike()

    def _refuse(self, frame: Oversized, take: Callable[[Message], None]) -> None:
        if refusal := frame.refusal():
            message, to_sender = refusal
            self.send(message) if to_sender else self._deliver(message, take)

    def _deliver(self, message: Message, take: Callable[[Message], None]) -> None:
        request_id = message.get("id")
        is_response = message.get("method") is None and type(request_id) is int
        if is_response and request_id in self._responses:
            self._responses[message["id"]] = message
            self._responded.strike()
        else:
            take(message)
