"""Holds the Buzz double to the real relay. None of beekeep's relay client takes part.

With BEEKEEP_TEST_RELAY naming a Buzz relay that has its default quotas, this file runs against it.
"""

import asyncio
import base64
import hashlib
import json
import re
import time
import uuid
from pathlib import Path

import httpx
import pytest

from beekeep.relay.events import Draft
from tests.support.network import OTHER_RELAY
from tests.support.people import attest
from tests.support.pictures import picture

pytestmark = pytest.mark.parametrize(
    "anywhere", ["other" if OTHER_RELAY else "buzz"], indirect=True
)

OVER_QUOTA = re.compile(r"rate-limited: quota exceeded; retry in \d+s")
NOT_A_MEMBER = "restricted: not a channel member"


@pytest.fixture
def me(anywhere):
    return anywhere.me


@pytest.fixture
def other(anywhere):
    return anywhere.stranger()


@pytest.fixture
async def channel(me, other):
    return await me.create_channel("general", [other.pubkey])


async def exchange(socket, *frame):
    """Send a frame. Return the texts of the events that come, and the frame that ends them."""
    await socket.send(json.dumps(frame))
    found = []
    while (answer := await receive(socket))[0] == "EVENT":
        found.append(answer[2]["content"])
    return found, answer


async def receive(socket):
    return json.loads(await asyncio.wait_for(socket.recv(), 30))


async def read(person, *filters):
    """Return the texts of what the relay sends, in its order, or else its refusal."""
    async with person.socket() as socket:
        found, end = await exchange(socket, "REQ", "q", *filters)
    return found if end[0] == "EOSE" else end[-1]


def signed(person, kind, *tags, text="", at=None):
    return json.loads(Draft(kind, tags, text).sign(person.key, at).to_json())


async def send(person, kind, *tags, **options):
    """Return the text of the relay's OK, which is empty for an event that it takes."""
    async with person.socket() as socket:
        _, answer = await exchange(socket, "EVENT", signed(person, kind, *tags, **options))
    return answer[-1]


def messages(*channels, **more):
    return {"kinds": [9], "#h": list(channels), **more}


async def test_a_search_finds_whole_words_in_messages_that_the_key_may_read(me, other, channel):
    word = f"w{uuid.uuid4().hex}"
    public = await me.create_channel("public", visibility="open")
    private = await me.create_channel("private")
    for place, text in ((channel, "ours"), (public, "open"), (private, "secret")):
        await me.post(place, f"{text} {word.upper()}")
    await me.post(channel, f"{word}s")
    await me.post_diff(channel, word)
    search = {"kinds": [9, 40008], "search": word}

    async def first_words(**more):
        return sorted(text.split()[0] for text in await read(other, search | more))

    assert await first_words() == ["open", "ours"]
    assert await first_words(**{"#h": [channel]}) == ["ours"]
    assert await first_words(search=f"{word} -ours") == ["open"]
    assert await first_words(search=f'"ours {word}" or "{word} open"') == ["ours"]
    assert await read(other, search, messages(channel)) == (
        "error: mixed search and non-search filters not supported"
    )


async def test_a_left_channel_is_refused_only_if_the_query_names_nothing_else(me, other, channel):
    left = await me.create_channel("left", [other.pubkey])
    await me.post(channel, "here")
    await me.post(left, "gone")
    await me.remove(left, other.pubkey)

    assert await read(other, messages(left)) == NOT_A_MEMBER
    assert await read(other, messages(left, channel)) == ["here"]
    assert await read(other, messages(left), {"kinds": [39000], "#d": [left]}) == []
    assert await send(other, 9, ("h", left)) == NOT_A_MEMBER
    assert await send(other, 20002, ("h", left)) == NOT_A_MEMBER


async def test_one_subscription_hears_several_channels_until_it_loses_the_last(me, other, channel):
    second = await me.create_channel("second", [other.pubkey])

    async with other.socket() as socket:
        await exchange(socket, "REQ", "global", messages(channel), {"kinds": [45001]})
        await exchange(socket, "REQ", "both", messages(channel, second))
        await me.post(channel, "one")
        frames = [await receive(socket)]
        await me.remove(channel, other.pubkey)
        await me.post(second, "two")
        frames.append(await receive(socket))
        await me.remove(second, other.pubkey)
        last = await receive(socket)

    assert [(name, e["content"]) for _, name, e in frames] == [("both", "one"), ("both", "two")]
    assert last == ["CLOSED", "both", "restricted: channel access revoked"]


async def test_a_query_has_at_most_10_filters_and_128_channels(me, channel):
    unknown = [str(uuid.uuid4()) for _ in range(127)]

    assert await read(me, *[messages(channel)] * 10) == []
    assert await read(me, *[messages(channel)] * 11) == (
        "invalid message: Invalid message format: REQ contains 11 filters, maximum is 10"
    )
    assert await read(me, messages(channel, *unknown)) == []
    assert await read(me, messages(channel, *unknown), messages(channel)) == (
        "restricted: too many explicit channels"
    )


async def test_a_page_is_cut_before_most_tags_are_looked_at(me, other, channel):
    await me.post(channel, "tagged", to=[other.pubkey], at=time.time() - 5)
    await me.post(channel, "newer")
    page = messages(channel, limit=1)

    assert await read(me, page | {"#p": [other.pubkey]}) == ["tagged"]
    assert await read(me, page | {"#p": [other.pubkey, me.pubkey]}) == []


async def test_events_of_one_second_come_in_the_order_of_their_ids(me, channel):
    now = time.time()
    posts = [await me.post(channel, str(number), at=now) for number in range(6)]

    by_id = [post.content for post in sorted(posts, key=lambda post: post.id)]
    assert await read(me, messages(channel, limit=4)) == by_id[:4]


async def test_queries_and_events_share_50_frames_and_an_event_gets_only_a_notice(other):
    notices = {"kinds": [44100], "#p": [other.pubkey]}

    async with other.socket() as socket:
        for _ in range(51):
            await socket.send(json.dumps(["REQ", "q", notices]))
        await socket.send(json.dumps(["EVENT", signed(other, 20001, text="online")]))
        frames = [await receive(socket) for _ in range(52)]

    refusals = [frame for frame in frames if frame[0] != "EOSE"]
    assert [frame[0] for frame in refusals] == ["CLOSED", "NOTICE"]
    assert all(OVER_QUOTA.fullmatch(frame[-1]) for frame in refusals)


@pytest.mark.parametrize("is_attested", [False, True])
async def test_the_61st_event_of_a_minute_needs_an_owner(me, other, is_attested):
    async with other.socket(*[attest(me.key, other.pubkey)] * is_attested) as socket:
        answers = []
        for number in range(61):
            if number == 40:
                await asyncio.sleep(5)  # for the quota of frames
            typing = signed(other, 20002, text=str(number))
            answers.append((await exchange(socket, "EVENT", typing))[1][0])

    assert answers == ["OK"] * 60 + ["OK" if is_attested else "NOTICE"]


async def test_only_an_admin_changes_a_members_role(me, other, channel):
    as_bot = (("h", channel), ("p", other.pubkey), ("role", "bot"))

    assert await send(other, 9000, *as_bot) == (
        "invalid: only owners/admins may change an active member's role"
    )
    assert await send(me, 9000, *as_bot) == ""
    await me.add(channel, other.pubkey)

    (members,) = await me.query({"kinds": [39002], "#d": [channel]})
    assert set(members.tags[1:]) == {("p", me.pubkey, "", "owner"), ("p", other.pubkey, "", "bot")}


async def test_a_key_may_forbid_others_to_add_it(anywhere, me, channel):
    shy = anywhere.stranger()
    await send(shy, 10100, text='{"channel_add_policy":"nobody"}')

    assert (await send(me, 9000, ("h", channel), ("p", shy.pubkey))).startswith(
        "invalid: policy:nobody"
    )


async def test_a_change_of_members_leaves_a_line_in_the_channel(me, other, channel):
    await me.remove(channel, other.pubkey)

    lines = map(json.loads, await read(me, {"kinds": [40099], "#h": [channel]}))
    assert sorted((line["type"], line.get("target")) for line in lines) == [
        ("channel_created", None),
        ("member_joined", other.pubkey),
        ("member_removed", other.pubkey),
    ]


async def test_an_archived_channel_says_so_and_takes_no_post(me, channel):
    await me.describe(channel, topic="bees")
    await me.describe(channel, archived="true")

    (about,) = await me.query({"kinds": [39000], "#d": [channel]})
    assert (about.value("topic"), about.value("archived")) == ("bees", "true")
    assert await send(me, 9, ("h", channel)) == "invalid: channel is archived"


async def test_a_group_dm_lists_its_people_and_is_opened_once(anywhere, me, other):
    third = anywhere.stranger()

    dm = await me.open_dm(other.pubkey, third.pubkey)

    (about,) = await other.query({"kinds": [39000], "#d": [dm]})
    assert (about.value("name"), about.value("t")) == ("Group DM (3)", "dm")
    assert set(about.values("p")) == {me.pubkey, other.pubkey, third.pubkey}
    assert await third.open_dm(me.pubkey, other.pubkey) == dm


async def test_a_deletion_removes_one_reaction_of_ones_own_for_good(me, other, channel):
    post = await me.post(channel, "hello")
    eyes, flag = await other.react(post, "👀"), await other.react(post, "🏁")

    assert await send(other, 7, ("e", post.id), text="👀", at=time.time() + 5) == (
        "duplicate: reaction already exists"
    )
    assert await send(me, 5, ("e", eyes.id)) == "invalid: must be event author"
    assert await send(other, 5, ("e", eyes.id), ("e", flag.id)) == (
        "invalid: deletion events must reference exactly one target via e or a tag (got e=2, a=0)"
    )
    assert await send(other, 5, ("e", eyes.id)) == ""
    await other.publish(eyes)

    assert await read(me, {"kinds": [7], "#h": [channel]}) == ["🏁"]


async def test_only_its_author_edits_a_message_and_attachments_are_checked(me, other, channel):
    edit = (40003, ("h", channel), ("e", (await me.post(channel, "hello")).id))
    file = ("imeta", f"url /media/{'a' * 64}.png", "m image/png", f"x {'a' * 64}", "size 1")

    assert await send(me, *edit, text="goodbye") == ""
    assert await send(other, *edit) == "invalid: must be event author to edit"
    assert await send(me, *edit, file[:-1]) == "invalid: imeta tag must include url, m, x, and size"
    assert await send(me, *edit, file) == f"invalid: imeta references nonexistent blob: {'a' * 64}"


async def test_a_diff_needs_its_source_and_a_canvas_keeps_its_versions(me, other, channel):
    diff = (40008, ("h", channel), ("repo", "https://example.com/shop.git"))
    await me.set_canvas(channel, "old", at=time.time() - 5)
    await other.set_canvas(channel, "new")

    assert await send(me, *diff) == "invalid: diff event requires a commit tag"
    assert await send(me, *diff, ("commit", "0123abc")) == ""
    assert await read(me, {"kinds": [40100], "#h": [channel]}) == ["new", "old"]


async def test_an_agents_record_is_replaced_only_by_a_later_one_and_can_be_retired(me, other):
    name, now = ("d", other.pubkey), time.time()
    wanted = {"kinds": [30177], "#d": [other.pubkey]}

    assert await send(me, 30177, name, text="first", at=now - 9) == ""
    assert await send(me, 30177, name, text="second", at=now - 5) == ""
    assert await send(me, 30177, name, text="stale", at=now - 7) == "duplicate:"
    assert await read(other, wanted) == ["second"]
    assert await send(me, 5, ("a", f"30177:{me.pubkey}:{other.pubkey}")) == ""
    assert await read(other, wanted) == []


async def test_memory_is_read_only_by_its_agent_and_its_owner(me, other):
    sealed = base64.b64encode(b"\x02" * 99).decode()
    memory = (30174, ("d", "a" * 64), ("p", me.pubkey))
    by_agent = {"kinds": [30174], "authors": [other.pubkey]}

    assert await send(other, *memory, text=sealed) == ""
    assert (await send(other, *memory, text="plain")).startswith("invalid: agent-engram content")
    assert await read(other, by_agent) == [sealed]
    assert await read(me, by_agent | {"#p": [me.pubkey]}) == [sealed]
    assert await read(me, by_agent) == (
        "restricted: agent-engram reads require authors=[self] or #p=[self]"
    )


async def put(person, data, verb="upload"):
    sha256, host = hashlib.sha256(data).hexdigest(), person.url.removeprefix("ws://")
    tags = (("t", verb), ("x", sha256), ("server", host), ("expiration", f"{time.time() + 60:.0f}"))
    proof = base64.b64encode(Draft(24242, tags, "Upload").sign(person.key).to_json().encode())
    headers = {"Authorization": f"Nostr {proof.decode()}", "X-SHA-256": sha256}
    async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
        response = await client.put(f"http://{host}/upload", content=data, headers=headers)
    return response.status_code, response.json()


async def test_an_upload_needs_its_proof_and_an_image_may_have_no_metadata(me):
    metadata = (422, {"error": "media contains metadata or a non-canonical metadata channel"})
    program = Path("/bin/sh").read_bytes()

    assert await put(me, b"Notes", "get") == (401, {"error": "authentication failed"})
    assert [await put(me, picture(kind)) for kind in ("PNG", "JPEG")] == [metadata] * 2
    assert await put(me, program) == (
        415,
        {"error": "disallowed content type: application/x-executable"},
    )


async def test_a_message_must_repeat_what_the_relay_said_of_its_upload(me, channel):
    (_, text), (_, image) = await put(me, b"a,b\n"), await put(me, picture(plain=True))

    async def attach(blob, media_type, size):
        fields = (f"url {blob['url']}", f"m {media_type}", f"x {blob['sha256']}", f"size {size}")
        return await send(me, 9, ("h", channel), ("imeta", *fields))

    assert (text["type"], text["url"][-4:]) == ("application/octet-stream", ".bin")
    assert await attach(image, "image/png", image["size"]) == ""
    assert await attach(text, "text/csv", 4) == (
        "invalid: imeta m (text/csv) does not match stored MIME (application/octet-stream)"
    )
    assert await attach(text, text["type"], 5) == (
        "invalid: imeta size (5) does not match stored size (4)"
    )


async def test_an_activity_frame_must_be_encrypted_and_go_to_the_proven_owner(me, other):
    async def frame(content, *login, agent=True):
        tags = (("p", me.pubkey), *[("agent", other.pubkey)] * agent, ("frame", "telemetry"))
        event = json.loads(Draft(24200, tags, content).sign(other.key).to_json())
        async with other.socket(*login) as socket:
            return (await exchange(socket, "EVENT", event))[1][-1]

    cipher, login = base64.b64encode(b"\2" + bytes(98)).decode(), attest(me.key, other.pubkey)

    assert (
        await frame(cipher) == "restricted: observer frame is not authorized for this agent owner"
    )
    assert await frame("{}", login) == "invalid: observer content must be NIP-44 encrypted"
    assert await frame(cipher, login, agent=False) == "invalid: observer frame missing agent tag"
    assert await frame(cipher, login) == ""
