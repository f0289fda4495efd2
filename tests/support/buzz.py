"""A strict double of the Buzz relay, with faults to switch on.

It shares no code with beekeep: nostr-sdk signs and verifies for it. It enforces what the real relay
does (tests/relay/test_any_relay.py runs against both), and the quotas of later versions.
"""

import asyncio
import base64
import hashlib
import json
import secrets
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from itertools import islice

import nostr_sdk
from websockets.asyncio.server import serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response

from beekeep.common import clock

MAX_FRAME = 65_536
IN_CHANNEL = {9, 40002, 40003, 45001, 45003, 9000, 9001, 9005, 9007, 20002}
KINDS = IN_CHANNEL | {0, 5, 7, 10100, 20001, 30177, 41010}
P_GATED = {44100, 44101}


@dataclass
class Faults:
    """These strike only keys that are not in `BuzzDouble.spared`."""

    cut_before_ok: int = 0
    """Store this many chat messages, and drop the socket before each one's OK."""
    lose_ok: int = 0
    """Store this many, and send no OK."""
    refuse_messages: str | None = None
    refuse_text: str | None = None
    refusal: str = "invalid: content refused"
    refuse_kinds: set = field(default_factory=set)
    deaf: bool = False
    """Deliver no live event."""
    failing_queries: bool = False
    """End each query of messages at once, with a plain EOSE."""
    events_per_window: int | None = None
    window: float = 2.0
    limit_by_notice: bool = False
    refuse_login: str | None = None


class Refusal(Exception):
    pass


@dataclass(eq=False)
class Client:
    socket: object
    challenge: str
    pubkey: str | None = None
    tried: bool = False
    subscriptions: dict = field(default_factory=dict)


def values(event, name):
    return [tag[1] for tag in event["tags"] if len(tag) > 1 and tag[0] == name]


def is_signed(event):
    try:
        return nostr_sdk.Event.from_json(json.dumps(event)).verify()
    except Exception:
        return False


class BuzzDouble:
    def __init__(self, port=0):
        self.port = port
        self.faults = Faults()
        self.spared = set()
        self.events = []
        self.ephemeral = []
        self.logins = []
        self.rate_limited = []
        self.refused = []
        self.page_limit = 500
        self.tolerance = 900
        self.date = None
        self.blobs = {}
        self._keys = nostr_sdk.Keys.generate()
        self._channels = {}
        self._channel_of = {}
        self._by_id = {}
        self._arrival = {}
        self._index = defaultdict(dict)
        self.on_stored = lambda event: None
        self.clients = set()
        self._recent = defaultdict(deque)
        self._server = None

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}"

    async def start(self):
        self._server = await serve(
            self._serve, "127.0.0.1", self.port, process_request=self._nip11, max_size=MAX_FRAME
        )
        self.port = self._server.sockets[0].getsockname()[1]

    async def stop(self):
        """Go down without a word. What is stored survives for the next `start`."""
        self._server.close(close_connections=False)
        self.drop_sockets()
        await self._server.wait_closed()

    def drop_sockets(self):
        for client in self.clients:
            client.socket.transport.abort()

    def forget_subscriptions(self, pubkey):
        for client in self.clients:
            if client.pubkey == pubkey:
                client.subscriptions.clear()

    def listeners(self, channel):
        scopes = ((c.pubkey, scope) for c in self.clients for scope, _ in c.subscriptions.values())
        return [pubkey for pubkey, scope in scopes if scope == channel]

    async def plant(self, event, channel):
        """Store and deliver an event without checking it."""
        await self._store(event, channel)

    def delete(self, event_id):
        self.events.remove(event := self._by_id.pop(event_id))
        for key in self._keys_of(event):
            self._index[key].pop(event_id, None)

    def _keys_of(self, event):
        places = [("#h", self._channel_of[event["id"]]), ("kinds", event["kind"])]
        return places + [("#e", target) for target in values(event, "e")]

    def _candidates(self, wanted):
        """Return the events that may match."""
        if "ids" in wanted:
            return [self._by_id[id_] for id_ in wanted["ids"] if id_ in self._by_id]
        groups = (
            [self._index[n, v] for v in wanted[n]] for n in ("#e", "#h", "kinds") if n in wanted
        )
        fewest = min(groups, key=lambda group: sum(map(len, group)), default=[self._by_id])
        return list({id_: event for each in fewest for id_, event in each.items()}.values())

    def _nip11(self, connection, request):
        if "Upgrade" in request.headers:
            return None
        if request.path.startswith("/media/"):
            return self._blob(request)
        document = {
            "software": "https://github.com/block/buzz",
            "supported_nips": [1, 10, 11, 25, 29, 42],
            "self": self._keys.public_key().to_hex(),
            "limitation": {"max_message_length": MAX_FRAME, "max_limit": self.page_limit},
        }
        response = connection.respond(HTTPStatus.OK, json.dumps(document))
        if self.date:
            del response.headers["Date"]
            response.headers["Date"] = self.date
        return response

    def _blob(self, request):
        sha256 = request.path.removeprefix("/media/").partition(".")[0]
        proof = request.headers.get("Authorization", "").removeprefix("Nostr ")
        event = json.loads(base64.b64decode(proof) or "{}")
        if not (is_signed(event) and values(event, "t") + values(event, "x") == ["get", sha256]):
            return Response(401, "Unauthorized", Headers())
        body = self.blobs.get(sha256)
        return Response(200 if body else 404, "", Headers(), body or b"")

    def attach(self, name, data):
        """Store a file, and return the tag that attaches it."""
        self.blobs[sha256 := hashlib.sha256(data).hexdigest()] = data
        url = f"http://127.0.0.1:{self.port}/media/{sha256}.bin"
        return ("imeta", f"url {url}", f"x {sha256}", f"size {len(data)}", f"filename {name}")

    async def post_workflow(self, channel, text, tags):
        event = self._sign(9, [["h", channel], ["buzz:workflow", "true"], *tags], text)
        await self._store(event, channel)
        return event

    async def _serve(self, socket):
        client = Client(socket, secrets.token_hex(32))
        self.clients.add(client)
        deadline = asyncio.get_running_loop().call_later(
            5, lambda: client.pubkey or socket.transport.abort()
        )
        try:
            await self._send(client, "AUTH", client.challenge)
            async for frame in socket:
                verb, *arguments = json.loads(frame)
                await getattr(self, f"_on_{verb.lower()}")(client, *arguments)
        except ConnectionClosed:
            pass
        finally:
            deadline.cancel()
            self.clients.discard(client)

    def _faults(self, client):
        return Faults() if client.pubkey in self.spared else self.faults

    async def _send(self, client, *frame):
        with suppress(ConnectionClosed):
            await client.socket.send(json.dumps(frame))

    async def _on_auth(self, client, event):
        good = (
            is_signed(event)
            and event["kind"] == 22242
            and values(event, "challenge") == [client.challenge]
            and [url.rstrip("/") for url in values(event, "relay")] == [self.url]
            and abs(event["created_at"] - clock.now()) <= 60
        )
        problem = None if good else "auth-required: verification failed"
        if client.tried:
            problem = "auth-required: already authenticated"
        elif event["pubkey"] not in self.spared:
            problem = problem or self.faults.refuse_login
        client.tried = True
        if not problem:
            client.pubkey = event["pubkey"]
            self.logins.append(event)
        await self._send(client, "OK", event["id"], not problem, problem or "")

    async def _on_close(self, client, name):
        client.subscriptions.pop(name, None)

    async def _on_req(self, client, name, *filters):
        scopes = {tuple(each.get("#h", ())) for each in filters}
        scope = next(iter(scopes))[0] if len(scopes) == 1 and len(next(iter(scopes))) == 1 else None
        problem = None
        if client.pubkey is None:
            problem = "auth-required: not authenticated"
        elif scope and not self._may_read(client, scope):
            problem = "restricted: not a channel member"
        elif not scope and any(self._breaks_p_gate(client, each) for each in filters):
            problem = "restricted: p-gated events require #p matching your pubkey"
        if problem:
            return await self._send(client, "CLOSED", name, problem)
        client.subscriptions[name] = (scope, filters)
        sent = set()
        for each in filters:
            if self._faults(client).failing_queries and 9 in each.get("kinds", ()):
                break
            since = each.get("since", 0)
            found = [event for event in self._candidates(each) if event["created_at"] >= since]
            found.sort(key=self._age)
            matching = (e for e in reversed(found) if self._matches(client, each, e))
            for event in list(
                islice(matching, min(each.get("limit", self.page_limit), self.page_limit))
            ):
                if event["id"] not in sent:
                    sent.add(event["id"])
                    await self._send(client, "EVENT", name, event)
        return await self._send(client, "EOSE", name)

    def _age(self, event):
        return event["created_at"], self._arrival[event["id"]]

    def _breaks_p_gate(self, client, wanted):
        gated = P_GATED & set(wanted["kinds"]) if "kinds" in wanted else "ids" not in wanted
        return gated and wanted.get("#p") != [client.pubkey]

    def _may_read(self, client, channel):
        return channel is None or client.pubkey in self._channels.get(channel, {}).get(
            "members", ()
        )

    def _matches(self, client, wanted, event):
        channel = self._channel_of.get(event["id"])
        tags = {key[1:]: set(want) for key, want in wanted.items() if key.startswith("#")}
        return (
            event["kind"] in wanted.get("kinds", [event["kind"]])
            and event["id"] in wanted.get("ids", [event["id"]])
            and event["pubkey"] in wanted.get("authors", [event["pubkey"]])
            and wanted.get("since", 0) <= event["created_at"] <= wanted.get("until", 2**40)
            and self._may_read(client, channel)
            and all(
                want & set([channel] if name == "h" else values(event, name))
                for name, want in tags.items()
            )
        )

    async def _on_event(self, client, event):
        faults = self._faults(client)
        try:
            self._count(client, event, faults)
            channel = self._admit(client, event, faults)
        except Refusal as refusal:
            self.refused.append(str(refusal))
            if faults.limit_by_notice and str(refusal).startswith("rate-limited"):
                return await self._send(client, "NOTICE", str(refusal))
            return await self._send(client, "OK", event["id"], False, str(refusal))
        if event["id"] in self._by_id:
            return await self._send(client, "OK", event["id"], True, "duplicate:")
        said = await self._apply(event, channel)
        if event["kind"] == 9 and faults.cut_before_ok:
            faults.cut_before_ok -= 1
            return client.socket.transport.abort()
        if event["kind"] == 9 and faults.lose_ok:
            faults.lose_ok -= 1
            return None
        return await self._send(client, "OK", event["id"], True, said)

    def _count(self, client, event, faults):
        if faults.events_per_window is None:
            return
        recent, now = self._recent[client.pubkey], time.monotonic()
        while recent and recent[0] < now - faults.window:
            recent.popleft()
        if len(recent) >= faults.events_per_window:
            self.rate_limited.append(event)
            raise Refusal(f"rate-limited: quota exceeded; retry in {faults.window:.0f}s")
        recent.append(now)

    def _admit(self, client, event, faults):
        kind = event["kind"]
        for wrong, problem in (
            (client.pubkey is None, "auth-required: not authenticated"),
            (event["pubkey"] != client.pubkey, "invalid: event pubkey does not match"),
            (not is_signed(event), "invalid: bad signature"),
            (
                abs(event["created_at"] - clock.now()) > self.tolerance,
                "invalid: event timestamp too far from server time",
            ),
            (kind not in KINDS - faults.refuse_kinds, "restricted: unknown event kind"),
            (kind == 9 and faults.refuse_messages, faults.refuse_messages),
            (
                faults.refuse_text and faults.refuse_text in event["content"],
                faults.refusal,
            ),
            (
                kind in IN_CHANNEL and not values(event, "h"),
                "invalid: channel-scoped events must include an h tag",
            ),
        ):
            if wrong:
                raise Refusal(problem)
        channel = values(event, "h")[0] if kind in IN_CHANNEL else None
        if kind == 7:
            channel = self._check_reaction(event)
        if kind == 5:
            channel = self._channel_of.get(values(event, "e")[0])
        if kind != 9007 and not self._may_read(client, channel):
            raise Refusal("restricted: not a channel member")
        if kind in (9, 40002, 45003):
            self._check_thread(event, channel)
        return channel

    def _check_reaction(self, event):
        target = values(event, "e")[-1]
        if target not in self._by_id:
            raise Refusal("invalid: reaction target event not found")
        mine = (
            e
            for e in self._index["#e", target].values()
            if (e["kind"], e["pubkey"]) == (7, event["pubkey"])
        )
        if any((e["content"], values(e, "e")[-1]) == (event["content"], target) for e in mine):
            raise Refusal("duplicate: reaction already exists")
        return self._channel_of[target]

    def _check_thread(self, event, channel):
        root, parent = self._ancestry(event)
        if parent is None:
            return
        if parent not in self._by_id or self._channel_of[parent] != channel:
            raise Refusal("invalid: reply parent not found")
        if root != (self._ancestry(self._by_id[parent])[0] or parent):
            raise Refusal("invalid: root tag does not match thread ancestry")

    @staticmethod
    def _ancestry(event):
        marked = {tag[3]: tag[1] for tag in event["tags"] if tag[0] == "e" and len(tag) > 3}
        parent = marked.get("reply")
        return (marked.get("root", parent), parent) if parent else (None, None)

    async def _apply(self, event, channel):
        kind, author = event["kind"], event["pubkey"]
        if kind == 41010:
            channel = str(secrets.token_hex(16))
            self._channels[channel] = {"name": "DM", "type": "dm", "members": set()}
            await self._change_members(channel, add=[author, *values(event, "p")])
            return "response:" + json.dumps({"channel_id": channel})
        if kind == 9007:
            name = values(event, "name")[0]
            self._channels[channel] = {"name": name, "type": "stream", "members": set()}
            await self._change_members(channel, add=[author])
        elif kind == 9000:
            await self._change_members(channel, add=values(event, "p"))
        elif kind == 9001:
            await self._change_members(channel, remove=values(event, "p"))
        else:
            target = self._by_id.get(values(event, "e")[0]) if kind in (5, 9005) else None
            if target and (kind == 9005 or target["pubkey"] == author):
                self.delete(target["id"])
            await self._store(event, channel)
        return ""

    async def _change_members(self, channel, add=(), remove=()):
        about = self._channels[channel]
        about["members"] = (about["members"] | set(add)) - set(remove)
        members = [["p", member, "", "member"] for member in sorted(about["members"])]
        described = [["name", about["name"]], ["private"], ["t", about["type"]]]
        await self._store(self._sign(39000, [["d", channel], *described]), channel)
        await self._store(self._sign(39002, [["d", channel], *members]), channel)
        for client in list(self.clients):
            for name, (scope, _) in list(client.subscriptions.items()):
                if scope == channel and client.pubkey in remove:
                    del client.subscriptions[name]
                    await self._send(client, "CLOSED", name, "restricted: channel access revoked")
        for kind, pubkeys in ((44100, add), (44101, remove)):
            for pubkey in pubkeys:
                await self._store(self._sign(kind, [["p", pubkey], ["h", channel]]), None)

    def _sign(self, kind, tags, text=""):
        builder = nostr_sdk.EventBuilder(nostr_sdk.Kind(kind), text)
        tagged = builder.tags([nostr_sdk.Tag.parse(tag) for tag in tags])
        return json.loads(tagged.finalize(self._keys).as_json())

    async def _store(self, event, channel):
        kind = event["kind"]
        if kind in (0, 10100, 30177, 39000, 39002):
            key = (kind, event["pubkey"], values(event, "d"))
            for old in [
                e
                for e in self._index["kinds", kind].values()
                if (e["kind"], e["pubkey"], values(e, "d")) == key
            ]:
                self.delete(old["id"])
        self._channel_of[event["id"]] = channel
        if 20000 <= kind < 30000:
            self.ephemeral.append(event)
        else:
            self.events.append(event)
            self._by_id[event["id"]], self._arrival[event["id"]] = event, len(self._arrival)
            for key in self._keys_of(event):
                self._index[key][event["id"]] = event
            self.on_stored(event)
        for client in list(self.clients):
            for name, (scope, filters) in list(client.subscriptions.items()):
                # A subscription hears one channel, or else only what is in none.
                heard = scope == channel and not self._faults(client).deaf
                if heard and any(self._matches(client, each, event) for each in filters):
                    await self._send(client, "EVENT", name, event)
