"""In a DM of three or more, clients tag every participant, so only the text says who is meant."""

from beekeep.chat.addressing import Addressee
from beekeep.relay.channels import Channel
from beekeep.relay.dialects import Buzz
from beekeep.watchdog.case import Case
from tests.support.tools import eventually
from tests.support.world import marks

BOTH = ["scout", "builder"]


async def start_dm(world, *people):
    """Return the two agents' puppets, and a function that writes in their DM as a client does."""
    scout, builder = world.puppet(), world.puppet(name="builder")
    await world.prepare()
    everyone = [world.me.pubkey, *map(world.pubkey, BOTH), *(each.pubkey for each in people)]
    dm = await world.me.open_dm(*everyone[1:])
    await world.start()

    async def write(text, by=world.me, **options):
        return await by.post(dm, text, to=[key for key in everyone if key != by.pubkey], **options)

    return scout, builder, write


def requests_to(puppet):
    return [prompt.rpartition("<requests>")[2].split("\n")[2] for prompt in puppet.prompts]


async def test_only_the_agent_that_is_named_answers(world):
    scout, builder, write = await start_dm(world)

    for_scout = await write("@scout only you")
    await world.ending(for_scout)
    for_both = await write("@scout @builder both of you")
    for name in BOTH:
        await world.ending(for_both, name)

    assert requests_to(scout) == ["@scout only you", "@scout @builder both of you"]
    assert requests_to(builder) == ["@scout @builder both of you"]


async def test_talk_between_people_wakes_no_agent(world):
    colleague = world.person("colleague")
    scout, builder, write = await start_dm(world, colleague)

    await world.ending(await write("@scout first"))
    await write("lunch?")
    await write("@me yes", by=colleague)
    last = await write("@scout @builder last")
    for name in BOTH:
        await world.ending(last, name)

    assert requests_to(scout) == ["@scout first", "@scout @builder last"]
    assert requests_to(builder) == ["@scout @builder last"]
    assert len(await world.posts(channel=last.value("h"))) == 3


async def test_a_client_that_tags_only_one_participant_means_that_one(world):
    _, builder, write = await start_dm(world)
    dm = (await write("hello")).value("h")

    await world.answer("no name in the text", "builder", channel=dm)

    assert requests_to(builder) == ["no name in the text"]


async def test_naming_an_agent_in_an_edit_wakes_only_that_agent(world):
    scout, builder, write = await start_dm(world)
    message = await write("who knows?")
    await world.verdicts(message, agents=2)

    await world.me.edit(message, "@builder who knows?")
    await world.ending(message, "builder")

    assert (requests_to(scout), requests_to(builder)) == ([], ["@builder who knows?"])


async def test_a_dm_with_one_agent_needs_no_name(world):
    puppet = world.puppet()
    await world.prepare()
    dm = await world.me.open_dm(world.pubkey())
    await world.start()

    await world.answer("no name", channel=dm)

    assert requests_to(puppet) == ["no name"]


def owed_by(world, name, messages):
    """Return the texts for which the watchdog expects an ending from the agent."""
    members = frozenset([world.me.pubkey, *map(world.pubkey, BOTH)])
    dm, case = Channel(messages[0].value("h"), "DM", True, members), Case(0)
    agent = Addressee(world.pubkey(name), "team", (), 0, world.roster().team, Buzz(""))
    case.take(messages, dm, agent, messages[-1].created_at)
    return [message.content for message in messages if message.id in case.owed]


async def test_the_watchdog_expects_an_answer_only_from_the_agent_that_is_named(world):
    _, _, write = await start_dm(world)

    messages = [await write("hello"), await write("@scout only you")]

    assert owed_by(world, "scout", messages) == ["@scout only you"]
    assert owed_by(world, "builder", messages) == []


async def test_the_only_person_goes_on_talking_to_the_agent_last_named(world):
    scout, builder, write = await start_dm(world)
    sent = []

    for text, name in [("@scout a", "scout"), ("b", "scout"), ("@builder c", "builder")]:
        sent.append(await write(text))
        await world.ending(sent[-1], name)
    sent.append(await write("d"))
    await world.ending(sent[-1], "builder")

    assert requests_to(scout) == owed_by(world, "scout", sent) == ["@scout a", "b"]
    assert requests_to(builder) == owed_by(world, "builder", sent) == ["@builder c", "d"]


async def test_among_people_a_reply_follows_up_unless_it_names_someone_else(world):
    scout, builder, write = await start_dm(world, world.person("colleague"), world.stranger())
    answer = await world.ending(await write("@scout first"))

    await world.ending(await write("why?", reply_to=answer))
    aside = await write("@Dana do you agree?", reply_to=answer)

    assert await world.verdicts(aside, agents=2) == dict.fromkeys(BOTH, "not_addressed")
    assert (requests_to(scout), requests_to(builder)) == (["@scout first", "why?"], [])


async def test_a_command_is_for_the_agent_named_or_else_for_all_in_the_dm(world):
    world.puppet(name="outsider")
    _, _, write = await start_dm(world)

    async def reply_to(text):
        command = await write(text)

        async def replies():
            posts = await world.posts(channel=command.value("h"))
            return [post.content for post in posts if (command.id,) in marks(post, "message")]

        (reply,) = await eventually(replies)
        return [name for name in (*BOTH, "outsider") if name in reply]

    assert await reply_to("@scout !pause") == ["scout"]
    assert await reply_to("!pause") == BOTH
