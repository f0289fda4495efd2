"""A person's chat client, as plain as can be. It opens a socket for each thing that it does."""

import asyncio
import hashlib
import json
import re
import uuid
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.client import connect

from beekeep.relay.events import Draft, Event
from beekeep.relay.keys import SecretKey
from tests.support.network import OTHER_RELAY

_CHALLENGE_S = {"buzz": 30, "nip29": 1 if OTHER_RELAY else 30, "bare": 0}


def attest(owner, agent):
    """Return the NIP-OA tag by which `owner` vouches for an agent's public key."""
    digest = hashlib.sha256(f"nostr:agent-auth:{agent}:".encode()).digest()
    return ("auth", owner.pubkey, "", owner.sign(digest))


class Person:
    def __init__(self, url, style, key=None):
        """`style` is the relay's dialect, which decides how this client tags a reply."""
        self.url = url
        self.style = style
        self.key = key or SecretKey.generate()
        self.pubkey = self.key.pubkey

    async def post(
        self, channel, text, *, to=(), reply_to=None, root=None, tags=(), at=None, kind=9
    ):
        place = []
        if reply_to and self.style == "nip29":
            place = [("q", reply_to.id, self.url, reply_to.pubkey)]
        elif reply_to and root:
            place = [("e", root.id, "", "root"), ("e", reply_to.id, "", "reply")]
        elif reply_to:
            place = [("e", reply_to.id, "", "reply")]
        every = (("h", channel), *place, *(("p", pubkey) for pubkey in to), *tags)
        event = Draft(kind, every, text).sign(self.key, at)
        await self.publish(event)
        return event

    async def react(self, target, emoji="✅", at=None):
        channel = () if self.style == "buzz" else (("h", target.value("h")),)
        return await self._send(Draft(7, (*channel, ("e", target.id)), emoji), at)

    async def delete(self, target, channel):
        return await self._send(Draft(5, (("h", channel), ("e", target.id))))

    async def edit(self, target, text, to=(), at=None, tags=()):
        """Replace a message. Its attachments become the `imeta` tags among `tags`."""
        place = (("h", target.value("h")), ("e", target.id))
        mentions = (("p", pubkey) for pubkey in to)
        return await self._send(Draft(40003, (*place, *mentions, *tags), text), at)

    async def post_diff(self, channel, diff, *, tags=(), **options):
        source = (("repo", "https://example.com/shop.git"), ("commit", "0123abc"))
        return await self.post(channel, diff, tags=(*source, *tags), kind=40008, **options)

    async def set_canvas(self, channel, text, at=None):
        return await self._send(Draft(40100, (("h", channel),), text), at)

    async def set_profile(self, at=None, **fields):
        return await self._send(Draft(0, (), json.dumps(fields)), at)

    async def describe(self, channel, **fields):
        """Set a channel's `name`, `about`, `topic` or `purpose`."""
        await self._send(Draft(9002, (("h", channel), *fields.items())))

    async def _send(self, draft, at=None):
        await self.publish(event := draft.sign(self.key, at))
        return event

    async def create_channel(self, name, members=(), visibility="private"):
        channel = str(uuid.uuid4())
        if self.style != "bare":
            tags = (("h", channel), ("name", name), ("visibility", visibility))
            await self.publish(Draft(9007, tags).sign(self.key))
        for member in members:
            await self.add(channel, member)
        return channel

    async def add(self, channel, pubkey, role=None):
        if self.style != "bare":
            # The comment makes adding the same key twice in one second two events.
            tags = (("h", channel), ("p", pubkey), *([("role", role)] if role else []))
            await self.publish(Draft(9000, tags, uuid.uuid4().hex).sign(self.key))

    async def remove(self, channel, pubkey):
        await self._send(Draft(9001, (("h", channel), ("p", pubkey)), uuid.uuid4().hex))

    async def open_dm(self, *pubkeys):
        tags = tuple(("p", pubkey) for pubkey in pubkeys)
        said = await self.publish(Draft(41010, tags, uuid.uuid4().hex).sign(self.key))
        return json.loads(said.removeprefix("response:"))["channel_id"]

    async def publish(self, *events):
        async with self.socket() as socket:
            for event in events:
                _, _, accepted, said = await _ask(socket, f'["EVENT",{event.to_json()}]', "OK")
                assert accepted, said
        return said

    async def query(self, wanted):
        found = []
        async with self.socket() as socket:
            request = json.dumps(["REQ", "q", {"limit": 500, **wanted}])
            frame = await _ask(socket, request, "EVENT", "EOSE", "CLOSED")
            while frame[0] == "EVENT":
                found.append(Event.parse(frame[2]))
                frame = await _next(socket, "EVENT", "EOSE", "CLOSED")
        assert frame[0] == "EOSE", frame
        found = list(dict.fromkeys(reversed(found)))  # a new event can come both live and stored
        return sorted(found, key=lambda event: event.created_at)

    @asynccontextmanager
    async def socket(self, *tags):
        """Connect, and log in with these further tags."""
        async with connect(self.url, proxy=None, max_size=None, open_timeout=30) as socket:
            if challenge := await self._challenge(socket):
                proof = Draft(22242, (("challenge", challenge), ("relay", self.url), *tags))
                await socket.send(f'["AUTH",{proof.sign(self.key).to_json()}]')
                await _next(socket, "OK")
            yield socket

    async def _challenge(self, socket):
        with suppress(TimeoutError):  # another's NIP-29 relay may never send one
            return (await _next(socket, "AUTH", within=_CHALLENGE_S[self.style]))[1]


async def _ask(socket, request, *verbs):
    """Send a frame and return the first answer. Over a quota, wait as told and send it again."""
    while True:
        await socket.send(request)
        while True:
            frame = await _next(socket, "NOTICE", *verbs)
            if wait := re.match(r"rate-limited: .*retry in (\d+)s", str(frame[-1])):
                break
            if frame[0] in verbs:
                return frame
        await asyncio.sleep(int(wait[1]) + 0.5)


async def _next(socket, *verbs, within=30):
    async with asyncio.timeout(within):
        while (frame := json.loads(await socket.recv()))[0] not in verbs:
            pass
    return frame
