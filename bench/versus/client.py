"""A person's client that stays connected, and notes when each event arrives."""

import asyncio
import json
import time
from contextlib import asynccontextmanager

from beekeep.relay.events import Draft, Event
from tests.support.tools import eventually

MESSAGE, REACTION, PRESENCE = 9, 7, 20001


class Client:
    def __init__(self, world, socket):
        self._world, self._socket = world, socket
        self._arrivals, self._verdicts, self._subscribed = [], {}, set()

    async def mention(self, text, root=None):
        """Mention `lead`. Return the event, and the time at which it was sent."""
        world, thread = self._world, [("e", root.id, "", "reply")] if root else []
        tags = (("h", world.channel), *thread, ("p", world.pubkey("lead")))
        event = Draft(MESSAGE, tags, f"@lead {text}").sign(world.me.key)
        frame, sent = f'["EVENT",{event.to_json()}]', time.time()
        await self._socket.send(frame)
        accepted, said = await eventually(lambda: self._verdicts.get(event.id))
        assert accepted, said
        return event, sent

    def arrivals(self, kind, content, since):
        """Return the times at which such events arrived from `lead`."""
        wanted = (self._world.pubkey("lead"), kind, content)
        return [
            at
            for at, event in self._arrivals
            if at > since and (event.pubkey, event.kind, event.content) == wanted
        ]

    async def wait_for(self, kind, content, since):
        """Return the seconds from `since` until such an event arrived."""
        return (await eventually(lambda: self.arrivals(kind, content, since)))[0] - since

    async def subscribe(self):
        filters = {
            "channel": {"kinds": [MESSAGE, REACTION], "#h": [self._world.channel]},
            "presence": {"kinds": [PRESENCE], "authors": [self._world.pubkey("lead")]},
        }
        for name, wanted in filters.items():
            await self._socket.send(json.dumps(["REQ", name, wanted]))
        await eventually(lambda: self._subscribed == filters.keys())

    async def read(self):
        async for frame in self._socket:
            at = time.time()
            match json.loads(frame):
                case ["EVENT", _, event]:
                    self._arrivals.append((at, Event.parse(event)))
                case ["OK", event_id, accepted, said]:
                    self._verdicts[event_id] = (accepted, said)
                case ["EOSE", name]:
                    self._subscribed.add(name)


@asynccontextmanager
async def connected(world):
    async with world.me.socket() as socket:
        client = Client(world, socket)
        reading = asyncio.create_task(client.read())
        try:
            await client.subscribe()
            yield client
        finally:
            reading.cancel()
