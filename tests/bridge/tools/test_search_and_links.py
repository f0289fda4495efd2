"""Search and message links reach only what everyone in the asking channel may read."""

import pytest

from beekeep.relay import search
from beekeep.relay.events import Kind
from tests.support.tools import eventually

PLACES = ("open", "wide", "narrow", "dm")


def link_to(message):
    return f"buzz://message?channel={message.value('h')}&id={message.id}"


def searching(query, **more):
    return [["chat", "search_messages", {"query": query, **more}], ["say", "Done."]]


def leaked(text):
    return {place for place in PLACES if f"budget of {place}" in text}


async def start_places(world):
    """Return a message from each of an open channel, two private ones and a DM, and a colleague."""
    colleague, me, scout = world.person("colleague"), world.me, world.pubkey()
    await world.prepare()
    channels = {
        "open": await me.create_channel("open", [scout], visibility="open"),
        "wide": await me.create_channel("wide", [scout, colleague.pubkey]),
        "narrow": await me.create_channel("narrow", [scout]),
        "dm": await me.open_dm(scout),
    }
    at = (await me.post(world.channel, "hello")).created_at - 60  # too early to be requests
    posts = {name: await me.post(id_, f"budget of {name}", at=at) for name, id_ in channels.items()}
    await world.start()
    return posts, colleague


@pytest.mark.parametrize(
    ("asking", "reached"),
    [
        ("open", {"open"}),
        ("wide", {"open", "wide"}),
        ("narrow", {"open", "wide", "narrow"}),
        ("dm", {"open", "wide", "narrow", "dm"}),
    ],
)
async def test_search_and_links_reach_what_all_in_the_asking_channel_may_read(
    world, asking, reached
):
    puppet = world.puppet()
    posts, _ = await start_places(world)
    links = [link_to(post) for post in posts.values()]
    puppet.script(
        [*(["chat", "read_thread", {"link": each}] for each in links), *searching("budget")]
    )

    await world.answer(f"See {', '.join(links)}.", channel=posts[asking].value("h"))

    *threads, found = puppet.tool_texts
    assert leaked(found) == reached
    assert leaked("".join(threads)) == reached
    assert leaked(puppet.prompts[0]) == reached
    assert puppet.prompts[0].count("could not be read") == len(PLACES) - len(reached)


async def test_someone_who_has_just_joined_the_asking_channel_counts(world, buzz):
    puppet = world.puppet(searching("budget"))
    posts, _ = await start_places(world)
    narrow = posts["narrow"].value("h")
    await world.answer("one", channel=narrow)

    await world.me.add(narrow, world.stranger().pubkey)
    await world.answer("two", channel=narrow)

    assert list(map(leaked, puppet.tool_texts)) == [{"open", "wide", "narrow"}, {"open", "narrow"}]


@pytest.mark.parametrize("record", [Kind.CHANNEL, Kind.MEMBERS])
@pytest.mark.parametrize("unknown", ["narrow", "wide"])
async def test_a_private_channel_is_out_of_reach_if_the_relay_does_not_say_who_reads(
    world, buzz, unknown, record
):
    puppet = world.puppet(searching("budget"))
    posts, _ = await start_places(world)
    tag = ["d", posts[unknown].value("h")]
    buzz.delete(next(e["id"] for e in buzz.events if e["kind"] == record and tag in e["tags"]))

    await world.answer(link_to(posts["wide"]), channel=posts["narrow"].value("h"))

    assert leaked(puppet.tool_texts[0] + puppet.prompts[0]) == {"open", "narrow"}


async def test_a_link_cannot_name_one_channel_and_a_message_of_another(world):
    puppet = world.puppet()
    posts, _ = await start_places(world)
    here = posts["open"].value("h")

    await world.answer(f"buzz://message?channel={here}&id={posts['dm'].id}", channel=here)

    assert leaked(puppet.prompts[0]) == set()


async def test_a_link_earlier_in_the_thread_shows_the_message_as_edited(world):
    puppet = world.puppet()
    await world.start()
    other = await world.me.create_channel("plans", visibility="open")
    plan = await world.me.post(other, "ship on Friday")
    await world.me.edit(plan, "ship on Monday")
    root = await world.me.post(world.channel, f"[the plan]({link_to(plan)}&thread={plan.id})")

    await world.answer("is that wise?", reply_to=root)

    assert ("Monday" in puppet.prompts[0], "Friday" in puppet.prompts[0]) == (True, False)
    assert 'channel="plans"' in puppet.prompts[0]


async def test_something_that_is_not_a_link_gets_the_form_of_one(world):
    puppet = world.puppet(
        [["chat", "read_thread", {"link": "buzz://message?id=1"}], ["say", "No."]]
    )
    await world.start()

    await world.answer()

    assert puppet.tool_results[0]["isError"]
    assert "channel=UUID&id=HEX" in puppet.tool_texts[0]


async def test_the_relays_search_finds_what_is_too_old_for_a_scan(world, buzz, monkeypatch):
    monkeypatch.setattr(search, "SCANNED_MESSAGES", 1)
    buzz.page_limit = 10
    puppet = world.puppet(searching("--force push"))
    await world.start()
    old = await world.me.post(world.channel, "never push with --force")
    for number in range(10):
        await world.me.post(world.channel, f"push {number}", at=old.created_at + 1)

    await world.ask()
    await eventually(lambda: puppet.tool_texts)  # the answer may not be on our client's one page

    assert puppet.tool_texts[0].count("<message ") == 1
    assert f'link="{link_to(old)}">\nnever push' in puppet.tool_texts[0]


async def test_search_finds_diffs_and_not_what_an_edit_has_removed(world):
    puppet = world.puppet(searching("token"))
    await world.start()
    await world.me.post_diff(world.channel, "+token = read()")
    await world.me.edit(await world.me.post(world.channel, "the token is hunter2"), "never mind")

    await world.answer()

    assert puppet.tool_texts[0].count("<message ") == 1
    assert "+token = read()" in puppet.tool_texts[0]


async def test_part_of_a_word_is_found_in_this_channel_on_any_relay(anywhere):
    puppet = anywhere.puppet(searching("deploym"))
    await anywhere.start()
    await anywhere.me.post(anywhere.channel, "The deployment failed")

    await anywhere.answer()

    assert "The deployment failed" in puppet.tool_texts[0]


async def test_a_private_message_is_not_repeated_to_a_wider_channel_on_any_relay(anywhere):
    puppet = anywhere.puppet(searching("budget"))
    anywhere.person("colleague")
    await anywhere.prepare()
    narrow = await anywhere.me.create_channel("narrow", [anywhere.pubkey()])
    anywhere.table["channels"] |= {"general": anywhere.channel, "narrow": narrow}
    await anywhere.start()
    secret = await anywhere.me.post(narrow, "budget of narrow")

    await anywhere.answer(link_to(secret))

    assert leaked(puppet.prompts[0] + puppet.tool_texts[0]) == set()
    assert "could not be read" in puppet.prompts[0]
