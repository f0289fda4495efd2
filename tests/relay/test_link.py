"""Logging in to, and telling apart, relays that behave unlike the ones in the shared suite."""

import asyncio
import json
import socket
import struct
from contextlib import asynccontextmanager

import nostr_sdk
import pytest
from websockets.asyncio.server import serve

from beekeep.relay.channels import discover
from beekeep.relay.detection import Relay, dialect_from
from beekeep.relay.errors import Unreachable
from beekeep.relay.events import Draft
from beekeep.relay.keys import SecretKey
from beekeep.relay.link import open_link
from beekeep.relay.quota import Quota
from beekeep.relay.wire import Identity
from tests.support.tools import free_port

ME = Identity("me", SecretKey.generate())


@asynccontextmanager
async def scripted_relay(answer, nip11=None):
    """Yield a relay that greets with a challenge and then sends `answer(frame)` for each frame."""

    async def handle(socket):
        await socket.send('["AUTH","challenge"]')
        async for frame in socket:
            for reply in answer(json.loads(frame)):
                await socket.send(json.dumps(reply))

    def http(connection, request):
        return None if "Upgrade" in request.headers else connection.respond(*nip11 or (404, ""))

    async with serve(handle, "127.0.0.1", 0, process_request=http) as server:
        yield Relay(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}")


async def test_a_relay_that_challenges_only_when_it_refuses():
    port, event = free_port(), Draft(9, (("h", "x"),), "hello").sign(ME.key)
    nostr_sdk.uniffi_set_event_loop(asyncio.get_running_loop())
    login = nostr_sdk.LocalRelayBuilderNip42(mode=nostr_sdk.LocalRelayBuilderNip42Mode.BOTH)
    relay = nostr_sdk.LocalRelayBuilder().addr("127.0.0.1").port(port).nip42(login).build()
    await relay.run()
    try:
        async with open_link(Relay(f"ws://127.0.0.1:{port}"), ME) as link:
            await link.publish(event)
        async with open_link(Relay(f"ws://127.0.0.1:{port}"), ME) as link:
            assert await link.query({"kinds": [9]}) == [event]
    finally:
        relay.shutdown()


async def test_a_relay_that_never_confirms_a_login_and_calls_a_duplicate_a_failure():
    heard = []

    def answer(frame):
        heard.append(frame[0])
        return [["OK", frame[1]["id"], False, "duplicate: have it"]] if frame[0] == "EVENT" else []

    async with scripted_relay(answer) as relay, open_link(relay, ME) as link:
        await link.publish(Draft(9).sign(ME.key))

    assert heard == ["AUTH", "EVENT"]


async def test_a_relay_whose_description_fails_is_not_taken_for_a_bare_one_at_once():
    async with scripted_relay(lambda frame: [], nip11=(503, "")) as relay:
        with pytest.raises(Unreachable, match="NIP-11"):
            async with open_link(relay, ME):
                pass


async def test_a_reset_connection_is_not_taken_for_a_bare_relay():
    async def reset(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        at_once = struct.pack("ii", 1, 0)
        writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
        writer.transport.abort()

    async with await asyncio.start_server(reset, "127.0.0.1", 0) as server:
        with pytest.raises(Unreachable, match="ConnectionResetError"):
            await Relay(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}").detect()


async def test_without_member_lists_the_latest_put_or_remove_tells_the_channels():
    admin = SecretKey.generate()
    changes = [
        Draft(kind, (("h", channel), ("p", ME.key.pubkey))).sign(admin, at)
        for kind, channel, at in ((9001, "left", 2), (9000, "left", 1), (9000, "joined", 1))
    ]

    def answer(frame):
        if frame[0] == "AUTH":
            return [["OK", frame[1]["id"], True, ""]]
        found = changes if frame[0] == "REQ" and 9000 in frame[2]["kinds"] else []
        return [*(["EVENT", frame[1], json.loads(e.to_json())] for e in found), ["EOSE", frame[1]]]

    async with scripted_relay(answer, (200, '{"supported_nips":[29]}')) as relay:  # noqa: SIM117
        async with open_link(relay, ME) as link:
            assert list(await discover(link, {})) == ["joined"]


def test_a_relays_own_limits_are_taken_where_they_are_lower_and_make_sense():
    limits = {"max_content_length": 4096, "max_message_length": 10**9, "max_limit": "many"}

    dialect = dialect_from("ws://relay", {"limitation": limits, "supported_nips": None})

    assert (dialect.name, dialect.max_content, dialect.max_frame) == ("bare", 4096, 65_536)
    assert dialect.page_size == 500


def test_reads_are_paced_to_leave_frames_for_answers():
    quota = Quota(events_per_minute=60)

    assert [quota.take_read(0) for _ in range(31)] == [0] * 30 + [5]
    assert quota.take_read(5) == 0
