"""What must work on every relay. Set BEEKEEP_TEST_RELAY to run this file against one of your own.

That relay must let new keys in, and let them create channels.
"""

import json
import time
from contextlib import suppress

from beekeep.relay import history
from beekeep.relay.detection import Relay
from beekeep.relay.events import Draft
from beekeep.relay.keys import npub
from beekeep.relay.link import open_link
from beekeep.relay.wire import Identity
from tests.support.tools import eventually
from tests.support.world import marks, texts


def link_for(world, key):
    return open_link(Relay(world.table["relay"]), Identity("test", key))


async def test_the_dialect_is_detected(anywhere):
    async with link_for(anywhere, anywhere.me.key) as link:
        assert link.dialect.name == anywhere.me.style


async def test_a_mention_is_answered_in_its_thread_with_this_relays_tags(anywhere):
    anywhere.puppet([["say", "It is ", "42. é👀\x1b"]])
    await anywhere.start()

    question = await anywhere.ask("@scout what is it?")
    answer = await anywhere.ending(question)

    me, url = anywhere.me.pubkey, anywhere.table["relay"]
    place = {
        "buzz": [("e", question.id, "", "reply")],
        "nip29": [("q", question.id, url, me), ("e", question.id, "", "root")],
        "bare": [("e", question.id, "", "root")],
    }[anywhere.me.style]
    mark = ("beekeep", "answer", question.id)
    assert answer.content == "It is 42. é👀\x1b"
    assert answer.tags == (("h", anywhere.channel), *place, ("p", me), mark)


async def test_a_stored_request_gets_eyes_and_a_silent_turn_a_flag(anywhere):
    puppet = anywhere.puppet([["wait_for", "go"], ["say", "NO_", "REPLY"]])
    await anywhere.start()

    thanks = await anywhere.ask("thanks")
    assert texts(await eventually(lambda: anywhere.events(kinds=[7]))) == ["👀"]
    puppet.release()

    assert (await anywhere.ending(thanks)).content == "🏁"
    assert await anywhere.posts() == []


async def test_a_reply_to_a_reply_reaches_the_same_session_with_what_it_missed(anywhere):
    puppet = anywhere.puppet([["say", "First."]], [["say", "Second."]])
    await anywhere.start()
    question = await anywhere.ask("one")
    answer = await anywhere.ending(question)

    aside = await anywhere.me.post(anywhere.channel, "an aside", reply_to=answer, root=question)
    second = await anywhere.answer("two", reply_to=aside, root=question)

    assert question.id in second.values("e")
    assert len(puppet.calls("session/new")) == 1
    assert "an aside" in puppet.prompts[1]
    assert "First." not in puppet.prompts[1]


async def test_a_mention_in_a_thread_older_than_the_agent_brings_that_thread(anywhere):
    puppet = anywhere.puppet()
    await anywhere.prepare()
    earlier = time.time() - 30
    root = await anywhere.me.post(anywhere.channel, "the deploy is red", at=earlier)
    reply = await anywhere.me.post(anywhere.channel, "since noon", reply_to=root, at=earlier + 1)
    await anywhere.start()

    answer = await anywhere.answer("why?", reply_to=reply, root=root)

    assert root.id in answer.values("e")
    assert puppet.prompts[0].index("the deploy is red") < puppet.prompts[0].index("since noon")


async def test_mentions_made_while_it_was_down_are_answered_and_older_history_is_not(anywhere):
    puppet = anywhere.puppet()
    await anywhere.prepare()
    old = await anywhere.ask("before the first start", at=time.time() - 20)
    await anywhere.start()
    await anywhere.stop()
    missed = [await anywhere.ask(f"missed {number}") for number in range(3)]

    await anywhere.start()

    assert [(await anywhere.ending(each)).content for each in missed] == ["Hello."] * 3
    assert await anywhere.endings(old) == []
    assert len(puppet.prompts) == 3


async def test_a_name_in_an_answer_wakes_that_teammate(anywhere):
    anywhere.puppet([["say", "Over to you, @BUILDER."]], [["say", "It is built."]])
    builder = anywhere.puppet([["say", "Built."]], name="builder")
    await anywhere.start()

    question = await anywhere.ask()
    handoff = await anywhere.ending(question)
    result = await anywhere.ending(handoff, "builder")

    is_nip29 = anywhere.me.style == "nip29"
    mention = f"nostr:{npub(anywhere.pubkey('builder'))}" if is_nip29 else "@builder"
    assert handoff.content == f"Over to you, {mention}."
    assert marks(handoff, "chain") == [(question.id, "1")]
    assert "Over to you, @builder." in builder.prompts[0]
    assert question.id in result.values("e")
    assert result.values("p") == [anywhere.pubkey()]
    assert (await anywhere.ending(result)).values("p") == [anywhere.me.pubkey]


async def test_a_profile_link_without_a_tag_is_a_mention(anywhere):
    anywhere.puppet()
    await anywhere.start()

    question = await anywhere.me.post(anywhere.channel, f"nostr:{npub(anywhere.pubkey())} hi")

    assert (await anywhere.ending(question)).content == "Hello."


async def test_a_long_answer_is_split_to_fit_and_only_its_last_part_closes(anywhere):
    line = 'a "quoted" line, with 👀 and a \\ in it\n'
    anywhere.puppet([["say_many", line, 3500]])  # any longer, and Buzz would get it as a file
    await anywhere.start()

    last = await anywhere.answer()

    *parts, final = await anywhere.posts()
    assert final == last
    assert len(parts) >= 2
    assert all(marks(part, "message") and not marks(part, "answer") for part in parts)
    assert "\n".join(texts([*parts, last])) == (line * 3500).strip()


async def test_a_channel_joined_while_running_is_served_from_its_first_mention(anywhere):
    anywhere.puppet()
    anywhere.table["channels"]["later"] = None
    if anywhere.me.style == "bare":  # where only the roster can name a channel
        anywhere.table["channels"]["later"] = await anywhere.me.create_channel("later")
    await anywhere.start()

    later = anywhere.table["channels"]["later"]
    later = later or await anywhere.me.create_channel("later", [anywhere.pubkey()])
    question = await anywhere.ask(channel=later)

    assert (await eventually(lambda: anywhere.endings(question), patience=40))[
        0
    ].content == "Hello."


async def test_sending_the_same_event_twice_succeeds_and_stores_it_once(anywhere):
    channel = await anywhere.me.create_channel("twice")
    event, never = (Draft(9, (("h", channel),), text).sign(anywhere.me.key) for text in "ab")

    async with link_for(anywhere, anywhere.me.key) as link:
        await link.publish(event)
        await link.publish(event)
        landed = [await history.has_landed(link, channel, each) for each in (event, never)]

    assert await anywhere.events(channel) == [event]
    assert landed == [True, False]


async def test_history_longer_than_a_page_is_read_whole(anywhere):
    authors = [anywhere.stranger() for _ in range(25)]  # so that each keeps within Buzz's quota
    channel = await anywhere.me.create_channel("long", [each.pubkey for each in authors])
    start, count = int(time.time()) - 300, 1050 if anywhere.me.style == "buzz" else 620
    drafts = list(enumerate(Draft(9, (("h", channel),), str(number)) for number in range(count)))
    for first, author in enumerate(authors):
        await author.publish(*(d.sign(author.key, start + n // 7) for n, d in drafts[first::25]))

    async with link_for(anywhere, anywhere.me.key) as link:
        page = await history.read_all(link, channel, {"kinds": [9], "since": start})

    assert page.certain
    assert sorted(map(int, texts(page.events))) == list(range(count))


async def test_say_prints_the_answers_of_a_whole_hand_off(anywhere):
    anywhere.puppet([["say", "Asking @builder."]], [["say", "It is built."]])
    anywhere.puppet([["sleep", 0.3], ["say", "Built."]], name="builder")
    await anywhere.start()

    done = await anywhere.command("say", anywhere.channel, "@Scout please", "--json")

    assert done.returncode == 0, done.stderr
    replies = json.loads(done.stdout)["replies"]
    assert [reply["from"] for reply in replies] == ["scout", "builder", "scout"]


async def test_a_strangers_record_cannot_archive_a_channel(anywhere):
    anywhere.puppet()
    await anywhere.prepare()
    stranger = anywhere.stranger()
    forged = Draft(39000, (("d", anywhere.channel), ("archived", "true"))).sign(stranger.key)
    with suppress(AssertionError):  # only a bare relay takes it
        await stranger.publish(forged)

    await anywhere.start()

    assert (await anywhere.answer()).content == "Hello."


async def test_answers_keep_their_order_across_a_restart(anywhere):
    anywhere.puppet([["say_many", "a long line\n" * 100, 400]], [["say", "Later."]])
    await anywhere.start()
    question = await anywhere.ask()
    first = await anywhere.ending(question)  # of many parts, so dated some seconds ahead
    await anywhere.stop()
    await anywhere.start()

    second = await anywhere.answer(reply_to=question)

    assert second.created_at > first.created_at
