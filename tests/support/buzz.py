"""A strict double of the Buzz relay, with faults to switch on.

It shares no code with beekeep: nostr-sdk signs and verifies for it. It enforces what the real relay
does, in the same words. The tests in tests/relay run against both.
"""

import asyncio
import base64
import hashlib
import json
import mimetypes
import secrets
import time
import uuid
from collections import defaultdict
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
from tests.support import buzz_rules as rules
from tests.support import buzz_uploads
from tests.support.buzz_rules import Refusal, is_signed, require, value, values

MAX_FRAME = 512 * 1024
MAX_CONTENT = 256 * 1024
MAX_SUBSCRIPTIONS = 1024
MAX_FILTERS = 10
MAX_CHANNELS_IN_QUERY = 128
IN_CHANNEL = {9, 40002, 40003, 40008, 40100, 45001, 45003, 9000, 9001, 9002, 9005, 9007, 9022}
REPLACEABLE = {0, 10100, 30174, 30177, 39000, 39001, 39002}
KINDS = IN_CHANNEL | {0, 5, 7, 10100, 30174, 30177, 41010}
EPHEMERAL = range(20_000, 30_000)
ROLES = {"owner", "admin", "member", "guest", "bot"}
ELEVATED = {"owner", "admin"}
DETAILS = ("name", "about", "topic", "purpose", "archived")
BANNED = "blocked: you are banned from this community"


@dataclass
class Quotas:
    """Each key's allowance, over all its sockets. The defaults are the real relay's."""

    frames: int = 50
    """EVENT and REQ frames in `frames_window` seconds."""
    frames_window: float = 5
    events: int = 60
    """Events of any kind in `events_window` seconds."""
    owned_events: int = 120
    """The same, for a key whose login proved its owner."""
    events_window: float = 60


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
    failing_channels: set = field(default_factory=set)
    """Refuse each query that names one of these, with an error that may pass."""
    failing_uploads: bool = False
    events_per_window: int | None = None
    window: float = 2.0
    limit_by_notice: bool = True
    """Buzz answers an event over the limit with only a NOTICE. Other relays send an OK."""
    refuse_login: str | None = None


@dataclass
class Channel:
    about: dict
    """Those of DETAILS that are set."""
    type: str = "stream"
    is_open: bool = False
    roles: dict = field(default_factory=dict)
    described_at: int = 0


@dataclass(eq=False)
class Client:
    socket: object
    challenge: str
    pubkey: str | None = None
    owner: str | None = None
    tried: bool = False
    subscriptions: dict = field(default_factory=dict)
    """For each name: the channels that it hears, or {None} if it is global, and its filters."""


class BuzzDouble:
    def __init__(self, port=0):
        self.port = port
        self.faults = Faults()
        self.spared = set()
        """Keys that meet no fault or quota. Their edits, deletions and attachments go unchecked,
        so that a test can show beekeep what a less careful relay would let through."""
        self.ephemeral = []
        self.logins = []
        self.rate_limited = []
        self.refused = []
        self.requests = []
        """The key and the filters of each REQ."""
        self.quotas = None
        """Set this to `Quotas()` to enforce them on keys that are not spared."""
        self.members = None
        """Set this to a set of keys to close the relay to all others, but for spared keys."""
        self.owners = {}
        self.ties_by_id = False
        """Order one second's events by id, as Buzz does, and not by their arrival."""
        self.now = clock.now
        self.page_limit = 1000
        self.tolerance = 900
        self.date = None
        self.blobs = {}
        self.blob_types = {}
        """Of those that were uploaded."""
        self._keys = nostr_sdk.Keys.generate()
        self._channels = {}
        self._channel_of = {}
        self._by_id = {}
        self._arrival = {}
        self._index = defaultdict(dict)
        self.on_stored = lambda event: None
        self.clients = set()
        self._windows = {}
        self._timeouts = {}
        self._banned = set()
        self._deleted = {}
        self._server = None

    @property
    def events(self):
        return list(self._by_id.values())

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}"

    async def start(self):
        self._server = await serve(
            self._serve,
            "127.0.0.1",
            self.port,
            process_request=self._nip11,
            create_connection=buzz_uploads.connection_class(self),
            max_size=MAX_FRAME,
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
        """Return who is subscribed to the channel's messages."""
        return [
            client.pubkey
            for client in self.clients
            for scope, filters in client.subscriptions.values()
            if channel in scope and any(9 in each.get("kinds", [9]) for each in filters)
        ]

    def roles(self, channel):
        return dict(self._channels[channel].roles)

    def time_out(self, pubkey, seconds):
        """Refuse to store this key's events for a while, and return when that ends."""
        self._timeouts[pubkey] = int(self.now() + seconds)
        return self._timeouts[pubkey]

    async def ban(self, pubkey):
        self._banned.add(pubkey)
        for client in [client for client in self.clients if client.pubkey == pubkey]:
            await self._send(client, "OK", secrets.token_hex(32), False, BANNED)
            await client.socket.close()

    async def tell_of_moderation(self, pubkey, text):
        """Send the DM in which Buzz tells a key of its timeout or ban, and return that event."""
        opened = await self._open_dm({pubkey, self._keys.public_key().to_hex()})
        channel = json.loads(opened.removeprefix("response:"))["channel_id"]
        event = self._sign(9, [["h", channel], ["moderation_source", str(uuid.uuid4())]], text)
        await self._store(event, channel)
        return event

    def pardon(self, pubkey):
        self._banned.discard(pubkey)
        self._timeouts.pop(pubkey, None)

    async def plant(self, event, channel):
        """Store and deliver an event without checking it."""
        await self._store(event, channel)

    def delete(self, event_id):
        event = self._by_id.pop(event_id)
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
            "supported_nips": [1, 2, 10, 11, 16, 17, 23, 25, 29, 33, 38, 42, 50, 56]
            + ([] if self.members is None else [43]),
            "self": self._keys.public_key().to_hex(),
            "limitation": {
                "max_message_length": MAX_FRAME,
                "max_subscriptions": MAX_SUBSCRIPTIONS,
                "max_filters": MAX_FILTERS,
                "max_limit": self.page_limit,
                "auth_required": True,
                "restricted_writes": True,
            },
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
        media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
        fields = {"url": f"{self.media_url}{sha256}.bin", "m": media_type, "x": sha256}
        fields |= {"size": len(data), "filename": name}
        return ("imeta", *(f"{key} {text}" for key, text in fields.items()))

    @property
    def media_url(self):
        return f"http://127.0.0.1:{self.port}/media/"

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
        try:
            self._log_in(client, event)
        except Refusal as refusal:
            await self._send(client, "OK", event["id"], False, str(refusal))
            if str(refusal) == BANNED:
                await client.socket.close()
        else:
            await self._send(client, "OK", event["id"], True, "")

    def _log_in(self, client, event):
        require(not client.pubkey, "auth-required: already authenticated")
        require(not client.tried, "auth-required: authentication already failed")
        client.tried = True
        require(
            is_signed(event)
            and event["kind"] == 22242
            and values(event, "challenge") == [client.challenge]
            and [url.rstrip("/") for url in values(event, "relay")] == [self.url]
            and abs(event["created_at"] - self.now()) <= 60,
            "auth-required: verification failed",
        )
        pubkey, owner = event["pubkey"], rules.attested_owner(event)
        require(not {pubkey, owner} & self._banned, BANNED)
        require(pubkey in self.spared or not self.faults.refuse_login, self.faults.refuse_login)
        if self.members is not None:
            members = self.members | self.spared
            require({pubkey, owner} & members, "restricted: not a relay member")
            if pubkey in members:
                owner = None  # a closed relay reads the attestation only of a key that needs it
        if owner and self.owners.setdefault(pubkey, owner) == owner:
            client.owner = owner
        client.pubkey = pubkey
        self.logins.append(event)

    def _spend(self, client, quota, allowed, seconds):
        """Count one frame. A window opens with its first frame, and refused frames count too."""
        now = time.monotonic()
        ends, used = self._windows.get((client.pubkey, quota), (now, 0))
        if ends <= now:
            ends, used = now + seconds, 0
        self._windows[client.pubkey, quota] = (ends, used + 1)
        require(used < allowed, f"rate-limited: quota exceeded; retry in {ends - now:.0f}s")

    def _count(self, client, *, is_event):
        if client.pubkey is None or client.pubkey in self.spared:
            return
        if quotas := self.quotas:
            self._spend(client, "frames", quotas.frames, quotas.frames_window)
            if is_event:
                allowed = quotas.owned_events if client.owner else quotas.events
                self._spend(client, "events", allowed, quotas.events_window)
        if is_event and self.faults.events_per_window is not None:
            self._spend(client, "fault", self.faults.events_per_window, self.faults.window)

    async def _on_close(self, client, name):
        client.subscriptions.pop(name, None)
        await self._send(client, "CLOSED", name, "")

    async def _on_req(self, client, name, *filters):
        self.requests.append((client.pubkey, filters))
        if len(filters) > MAX_FILTERS:
            problem = f"REQ contains {len(filters)} filters, maximum is {MAX_FILTERS}"
            problem = f"Invalid message format: {problem}"
            return await self._send(client, "NOTICE", f"invalid message: {problem}")
        try:
            self._count(client, is_event=False)
            scope = self._scope(client, name, filters)
        except Refusal as refusal:
            self.refused.append(str(refusal))
            return await self._send(client, "CLOSED", name, str(refusal))
        if not any("search" in each for each in filters):
            client.subscriptions[name] = (scope, filters)
        sent = set()
        for each in filters:
            if self._faults(client).failing_queries and 9 in each.get("kinds", ()):
                break
            for event in self._page(client, each):
                if event["id"] not in sent:
                    sent.add(event["id"])
                    await self._send(client, "EVENT", name, event)
        return await self._send(client, "EOSE", name)

    def _scope(self, client, name, filters):
        """Return the channels that a REQ may hear. One filter without #h makes it all global."""
        require(client.pubkey, "auth-required: not authenticated")
        has_room = name in client.subscriptions or len(client.subscriptions) < MAX_SUBSCRIPTIONS
        require(has_room, "error: too many subscriptions")
        named = [channel for each in filters for channel in each.get("#h", ())]
        require(len(named) <= MAX_CHANNELS_IN_QUERY, "restricted: too many explicit channels")
        require(self._faults(client).failing_channels.isdisjoint(named), "error: database error")
        scope = {None}
        if all("#h" in each for each in filters):
            scope = {channel for channel in named if self._may_read(client, channel)}
            require(scope, "restricted: not a channel member")
        if None in scope or len(set(named)) > 1:
            rules.check_gates(client.pubkey, filters)
        searches = {"search" in each for each in filters}
        require(len(searches) == 1, "error: mixed search and non-search filters not supported")
        return scope

    def _page(self, client, wanted):
        since = wanted.get("since", 0)
        found = [event for event in self._candidates(wanted) if event["created_at"] >= since]
        if "search" in wanted:
            found = [event for event in found if rules.is_found_by(wanted["search"], event)]
        found.sort(key=self._age, reverse=True)
        indexed = wanted if "search" in wanted else rules.indexed_part(wanted)
        matching = (event for event in found if self._matches(client, indexed, event))
        page = islice(matching, min(wanted.get("limit", self.page_limit), self.page_limit))
        return [e for e in page if indexed == wanted or self._matches(client, wanted, e)]

    def _age(self, event):
        tie = -int(event["id"], 16) if self.ties_by_id else self._arrival[event["id"]]
        return event["created_at"], tie

    def _may_read(self, client, channel):
        if known := self._channels.get(channel):
            return known.is_open or client.pubkey in known.roles
        return channel is None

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
            self._count(client, is_event=True)
            channel = self._admit(client, event, faults)
        except Refusal as refusal:
            self.refused.append(str(refusal))
            if str(refusal).startswith("rate-limited"):
                self.rate_limited.append(event)
                if faults.limit_by_notice:
                    return await self._send(client, "NOTICE", str(refusal))
            return await self._send(client, "OK", event["id"], False, str(refusal))
        if event["id"] in self._by_id or event["id"] in self._deleted or self._is_stale(event):
            return await self._send(client, "OK", event["id"], True, "duplicate:")
        said = await self._apply(event, channel)
        if event["kind"] == 9 and faults.cut_before_ok:
            faults.cut_before_ok -= 1
            return client.socket.transport.abort()
        if event["kind"] == 9 and faults.lose_ok:
            faults.lose_ok -= 1
            return None
        return await self._send(client, "OK", event["id"], True, said)

    def _admit(self, client, event, faults):
        """Return the event's channel, or refuse the event."""
        kind = event["kind"]
        require(client.pubkey, "auth-required: not authenticated")
        is_own = event["pubkey"] == client.pubkey
        require(is_own, "invalid: event pubkey does not match authenticated identity")
        require(is_signed(event), "invalid: invalid schnorr signature")
        require(kind not in faults.refuse_kinds, "restricted: unknown event kind")
        require(kind != 9 or not faults.refuse_messages, faults.refuse_messages)
        require(not (faults.refuse_text and faults.refuse_text in event["content"]), faults.refusal)
        if kind == 24200:
            rules.check_activity_frame(event, self.owners, self.now())
        if kind in EPHEMERAL:  # neither its date nor a timeout is looked at
            require(self._may_read(client, value(event, "h")), "restricted: not a channel member")
            return value(event, "h")
        self._check_storable(event)
        channel = self._channel_for(event)
        if kind not in (9007, 40003):
            require(self._may_read(client, channel), "restricted: not a channel member")
        if channel in self._channels and value(event, "archived") != "false":
            is_archived = self._channels[channel].about.get("archived") == "true"
            require(not is_archived, "invalid: channel is archived")
        is_spared = client.pubkey in self.spared
        if not (is_spared and kind in (5, 9005, 40003)):
            self._check_kind(client, event, channel)
        if not is_spared:
            rules.check_attachments(event, self.media_url, self.blobs, self.blob_types)
        if kind in IN_CHANNEL:
            self._check_thread(event, channel)
        return channel

    def _check_storable(self, event):
        is_timely = abs(event["created_at"] - self.now()) <= self.tolerance
        require(is_timely, "invalid: event timestamp too far from server time")
        size = len(event["content"].encode())
        problem = f"invalid: content exceeds maximum size of {MAX_CONTENT} bytes (got {size})"
        require(size <= MAX_CONTENT, problem)
        require(event["kind"] in KINDS, "restricted: unknown event kind")
        until = self._timeouts.get(event["pubkey"], 0)
        require(until <= self.now(), f"restricted: you are timed out until {until}")

    def _channel_for(self, event):
        if event["kind"] == 7:
            targets = values(event, "e")
            require(targets, "invalid: reaction must reference a target event via e tag")
            require(targets[-1] in self._by_id, "invalid: reaction target event not found")
            return self._channel_of[targets[-1]]
        if event["kind"] == 5 and value(event, "e") in self._by_id:
            return self._channel_of[value(event, "e")]
        if event["kind"] in IN_CHANNEL:
            require(value(event, "h"), "invalid: channel-scoped events must include an h tag")
            return value(event, "h")
        return None

    def _check_kind(self, client, event, channel):
        match event["kind"]:
            case 5 | 9005:
                self._check_deletion(event, channel)
            case 7:
                self._check_reaction(event)
            case 9000:
                self._check_role(event, self._channels[channel])
                self._check_add_policy(event)
            case 9001:
                is_admin = self._channels[channel].roles.get(client.pubkey) in ELEVATED
                allowed = is_admin or self._acts_for(event, value(event, "p"))
                require(allowed, "invalid: actor not authorized")
            case 9007:
                require(channel not in self._channels, "duplicate: channel already exists")
            case 30174:
                rules.check_memory(event)
            case 40003:
                self._check_edit(client, event, channel)
            case 40008:
                rules.check_diff(event)
            case 41010:
                problem = "invalid: pubkeys may contain at most 8 other participants (9 total)"
                require(len(values(event, "p")) <= 8, problem)

    def _acts_for(self, event, pubkey):
        return event["pubkey"] in (pubkey, self.owners.get(pubkey))

    def _check_deletion(self, event, channel):
        ids, addresses = values(event, "e"), values(event, "a")
        authors = [address.split(":")[1] for address in addresses]
        for id_ in ids:
            target = self._by_id.get(id_) or self._deleted.get(id_)
            require(target, "invalid: target event not found")
            authors.append(target["pubkey"])
        is_own = all(self._acts_for(event, author) for author in authors)
        if event["kind"] == 5:
            require(is_own, "invalid: must be event author")
        else:
            is_admin = self._channels[channel].roles.get(event["pubkey"]) in ELEVATED
            require(is_own or is_admin, "invalid: must be event author or channel owner/admin")
        require(
            len(authors) == 1,
            "invalid: deletion events must reference exactly one target via e or a tag "
            f"(got e={len(ids)}, a={len(addresses)})",
        )

    def _check_reaction(self, event):
        def essence(each):
            return each["kind"], each["pubkey"], each["content"], values(each, "e")[-1]

        others = self._index["#e", values(event, "e")[-1]].values()
        require(essence(event) not in map(essence, others), "duplicate: reaction already exists")

    def _check_role(self, event, channel):
        role, held = value(event, "role"), channel.roles.get(value(event, "p"))
        require(role is None or role in ROLES, f"invalid: invalid role: {role}")
        if channel.roles.get(event["pubkey"]) not in ELEVATED:
            require(role not in ELEVATED, "invalid: only owners/admins may grant elevated roles")
            is_same = role is None or held in (None, role)
            require(is_same, "invalid: only owners/admins may change an active member's role")

    def _check_add_policy(self, event):
        target = value(event, "p")
        entries = [json.loads(entry["content"]) for entry in self._at_address(10100, target, "")]
        policy = entries and target != event["pubkey"] and entries[0].get("channel_add_policy")
        problem = "invalid: policy:nobody — this agent has disabled external channel additions"
        require(policy != "nobody", problem)
        if policy == "owner_only":
            problem = "invalid: policy:owner_only — "
            require(target in self.owners, problem + "agent has no owner set")
            is_owner = self.owners[target] == event["pubkey"]
            require(is_owner, problem + "only the agent owner can add this agent")

    def _check_edit(self, client, event, channel):
        target = self._by_id.get(value(event, "e"))
        require(target, "invalid: edit target event not found")
        is_here = self._channel_of[target["id"]] == channel
        require(is_here, "invalid: target event belongs to a different channel")
        require(self._acts_for(event, target["pubkey"]), "invalid: must be event author to edit")
        if target["pubkey"] == event["pubkey"]:
            require(self._may_read(client, channel), "invalid: restricted: not a channel member")

    def _check_thread(self, event, channel):
        root, parent = rules.ancestry(event)
        if parent is None:
            return
        require(parent in self._by_id, "invalid: reply parent not found")
        is_here = self._channel_of[parent] == channel
        require(is_here, "invalid: parent event belongs to a different channel")
        true_root = rules.ancestry(self._by_id[parent])[0] or parent
        require(root == true_root, "invalid: root tag does not match thread ancestry")

    def _at_address(self, kind, pubkey, name):
        same_kind = self._index["kinds", kind].values() if kind in REPLACEABLE else ()
        return [e for e in same_kind if (e["pubkey"], value(e, "d", "")) == (pubkey, name)]

    def _replaced_by(self, event):
        return self._at_address(event["kind"], event["pubkey"], value(event, "d", ""))

    def _is_stale(self, event):
        """Of two versions from one second, the lower id stays, whichever came first."""
        rank = (-event["created_at"], event["id"])
        return any((-old["created_at"], old["id"]) < rank for old in self._replaced_by(event))

    async def _apply(self, event, channel):
        """Store an event and carry it out. Return the text of its OK."""
        author, target = event["pubkey"], value(event, "p")
        about = {name: value(event, name) for name in DETAILS if values(event, name)}
        match event["kind"]:
            case 41010:
                return await self._open_dm({author, *values(event, "p")})
            case 5 | 9005:
                self._carry_out_deletion(event)
            case 9000:
                role = value(event, "role") or self.roles(channel).get(target, "member")
                await self._change_members(channel, add={target: role})
                await self._log(channel, type="member_joined", actor=author, target=target)
            case 9001:
                await self._change_members(channel, remove=[target])
                await self._log(channel, type="member_removed", actor=author, target=target)
            case 9002:
                self._channels[channel].about |= about
                await self._describe(channel)
            case 9007:
                is_open = value(event, "visibility", "open") == "open"
                type_ = value(event, "channel_type", "stream")
                self._channels[channel] = Channel(about, type_, is_open)
                await self._change_members(channel, add={author: "owner"})
                await self._log(channel, type="channel_created", actor=author)
            case 9022:
                await self._change_members(channel, remove=[author])
        await self._store(event, channel)
        return ""

    async def _log(self, channel, **facts):
        line = self._sign(40099, [["h", channel]], json.dumps(facts))
        if line["id"] not in self._by_id:
            await self._store(line, channel)

    def _carry_out_deletion(self, event):
        targets = [self._by_id[id_] for id_ in values(event, "e") if id_ in self._by_id]
        for address in values(event, "a"):
            kind, pubkey, name = address.split(":", 2)
            found = self._at_address(int(kind), pubkey, name)
            targets += [each for each in found if each["created_at"] <= event["created_at"]]
        for target in targets:
            if event["kind"] == 9005 or self._acts_for(event, target["pubkey"]):
                self._deleted[target["id"]] = target
                self.delete(target["id"])

    async def _open_dm(self, people):
        dms = (id_ for id_, c in self._channels.items() if (c.type, set(c.roles)) == ("dm", people))
        channel = next(dms, None)
        if created := channel is None:
            name = "DM" if len(people) == 2 else f"Group DM ({len(people)})"
            self._channels[channel := str(uuid.uuid4())] = Channel({"name": name}, "dm")
            await self._change_members(channel, add=dict.fromkeys(people, "member"))
        return "response:" + json.dumps({"channel_id": channel, "created": created})

    async def _change_members(self, channel, add=(), remove=()):
        roles = self._channels[channel].roles
        roles.update(add)
        for pubkey in remove:
            roles.pop(pubkey, None)
        for client in [client for client in self.clients if client.pubkey in remove]:
            for name, (scope, _) in list(client.subscriptions.items()):
                scope.discard(channel)
                if not scope:
                    client.subscriptions.pop(name, None)
                    await self._send(client, "CLOSED", name, "restricted: channel access revoked")
        await self._describe(channel)
        for kind, pubkeys in ((44100, add), (44101, remove)):
            for pubkey in pubkeys:
                await self._store(self._sign(kind, [["p", pubkey], ["h", channel]]), None)

    async def _describe(self, id_):
        channel = self._channels[id_]
        roles = sorted(channel.roles.items())
        about = [list(each) for each in channel.about.items() if each != ("archived", "false")]
        about.append(["public" if channel.is_open else "private"])
        if channel.type == "dm":
            about += [["hidden"], *(["p", pubkey] for pubkey, _ in roles)]
        at = channel.described_at = max(int(self.now()), channel.described_at + 1)
        for kind, tags in (
            (39000, [*about, ["closed"], ["t", channel.type]]),
            (39001, [["p", pubkey, role] for pubkey, role in roles if role in ELEVATED]),
            (39002, [["p", pubkey, "", role] for pubkey, role in roles]),
        ):
            await self._store(self._sign(kind, [["d", id_], *tags], at=at), id_)

    def _sign(self, kind, tags, text="", at=None):
        builder = nostr_sdk.EventBuilder(nostr_sdk.Kind(kind), text)
        dated = builder.custom_created_at(nostr_sdk.Timestamp.from_secs(at or int(self.now())))
        tagged = dated.tags([nostr_sdk.Tag.parse(tag) for tag in tags])
        return json.loads(tagged.finalize(self._keys).as_json())

    async def _store(self, event, channel):
        for old in self._replaced_by(event):
            self.delete(old["id"])
        self._channel_of[event["id"]] = channel
        if event["kind"] in EPHEMERAL:
            self.ephemeral.append(event)
        else:
            self._by_id[event["id"]], self._arrival[event["id"]] = event, len(self._arrival)
            for key in self._keys_of(event):
                self._index[key][event["id"]] = event
            self.on_stored(event)
        for client in list(self.clients):
            for name, (scope, filters) in list(client.subscriptions.items()):
                # A global subscription hears only what is in no channel.
                heard = channel in scope and not self._faults(client).deaf
                if heard and any(self._matches(client, each, event) for each in filters):
                    await self._send(client, "EVENT", name, event)
