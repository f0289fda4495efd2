"""An edit lists all of a message's attachments, and the agent gets what the chat now shows."""

import pytest


@pytest.mark.parametrize(
    "after", [[], ["old"], ["new"], ["old", "new"]], ids=["removed", "kept", "replaced", "added"]
)
@pytest.mark.parametrize("place", ["request", "history"])
async def test_the_agent_gets_the_files_of_the_latest_edit(world, buzz, place, after):
    puppet = world.puppet()
    files = {
        name: buzz.attach(f"{name}.txt", f"{name} figures".encode()) for name in ("old", "new")
    }
    await world.start()
    await world.stop()
    to = [world.pubkey()] if place == "request" else []
    message = await world.me.post(world.channel, "see this", to=to, tags=[files["old"]])
    await world.me.edit(message, "see this", tags=[files[name] for name in after])
    request = message if to else await world.ask(reply_to=message)

    await world.start()
    await world.ending(request)

    assert [name for name in files if f"{name} figures" in puppet.prompts[0]] == after


async def test_a_file_that_is_added_to_an_answered_message_comes_with_the_next_turn(world, buzz):
    puppet = world.puppet()
    await world.start()
    question = await world.ask("see this")
    await world.ending(question)

    await world.me.edit(question, "see this", tags=[buzz.attach("log.txt", b"forgotten figures")])
    await world.answer("now it is there", reply_to=question)

    assert "forgotten figures" in puppet.prompts[1]
