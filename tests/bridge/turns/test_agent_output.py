"""Nothing that an agent says is lost or misread, and its own commands and models can be used."""

from pathlib import Path

import pytest

from tests.support.steps import block
from tests.support.world import notice_reason

FINDING = "The cache is never cleared, so each deploy serves the old page. " * 10
MODELS = {
    "configOptions": [
        {
            "id": "model",
            "category": "model",
            "currentValue": "small",
            "options": [{"value": "small", "name": "Small"}, {"value": "big", "name": "Big One"}],
        }
    ]
}


async def test_a_finding_survives_the_saving_of_a_note(world):
    note = ["chat", "save_note", {"name": "cache", "text": "Clear it."}]
    world.puppet([["say", "Looking."], ["tool", "ls"], ["say", FINDING], note, ["say", "Saved."]])
    await world.start()

    assert (await world.answer()).content == f"{FINDING.strip()}\n\nSaved."


async def test_a_block_that_is_no_text_is_linked_or_named(world):
    link = {"type": "resource_link", "name": "report", "uri": "https://example.com/r"}
    image = {"type": "image", "mimeType": "image/png", "data": "AAAA"}
    world.puppet([["say", "See:"], block(**link), block(**image)])
    await world.start()

    answer = await world.answer()

    assert "report: https://example.com/r" in answer.content
    assert "📎 image.png" in answer.content


async def test_an_agents_error_notice_is_posted_and_the_rest_is_kept_for_why(world):
    notices = [
        ["update", "notice", {"severity": "error", "title": "MCP server docs failed"}],
        ["update", "notice", {"severity": "info", "title": "Compacted"}],
        ["update", "hologram", {}],
    ]
    world.puppet([*notices, ["sleep", 0.5], ["say", "Hello."]])
    await world.start()

    await world.ending(request := await world.ask())

    (posted,) = await world.notices("agent")
    why = (await world.command("why", request.id)).stdout
    assert "MCP server docs failed" in posted.content
    assert ("Compacted" in why, "hologram" in why) == (True, True)


@pytest.mark.parametrize("reason", ["end_turn", "max_tokens", "refusal", "error"])
async def test_a_providers_error_is_no_answer_whatever_the_stop_reason(world, reason):
    world.puppet([["say", 'API Error: 529 {"type":"overloaded_error"}'], ["stop", reason]])
    await world.start()

    ending = await world.answer()

    assert (notice_reason(ending), "529" in ending.content) == ("failed", False)


async def test_an_advertised_slash_command_is_the_whole_prompt(world):
    puppet = world.puppet([["say", "Fine."]], commands=["review"])
    await world.start()

    await world.answer("@scout /review the last commit")
    await world.answer("@scout /etc is full")

    assert puppet.prompts[0] == "/review the last commit"
    assert "<requests>" in puppet.prompts[1]


async def test_a_slash_command_that_changes_settings_is_for_owners(world):
    member = world.person("member")
    puppet = world.puppet([], commands=["logout"])
    await world.start()

    refused = await world.answer("@scout /logout", by=member)
    done = await world.answer("@scout /logout")

    assert ("only owners" in refused.content, done.content) == (True, "🏁")
    assert puppet.prompts == ["/logout"]


@pytest.mark.postgres_too
async def test_a_threads_model_is_changed_for_it_alone_and_outlasts_a_restart(world):
    puppet = world.puppet(offers=MODELS)
    await world.start()
    await world.ending(thread := await world.ask())

    async def say(words, number):
        await world.me.post(world.channel, words, reply_to=thread)
        return (await world.notice("command", number)).content

    assert "uses `small` in this thread. It offers `small`, `big`" in await say("!model", 1)
    assert "has no model `huge`" in await say("!model huge", 2)
    assert "uses `big`" in await say("!model big one", 3)
    await world.answer(reply_to=thread)
    await world.answer("In another thread.")
    await world.stop()
    await world.start()
    await world.answer("After the restart.", reply_to=thread)
    await say("!model default", 4)
    await world.answer("And now?", reply_to=thread)

    chosen = [call["params"]["value"] for call in puppet.calls("session/set_config_option")]
    assert chosen == ["big", "big", "small"]


async def test_only_an_owner_changes_the_model(world):
    member = world.person("member")
    puppet = world.puppet(offers=MODELS)
    await world.start()
    await world.ending(thread := await world.ask(by=member))

    await member.post(world.channel, "!model big", reply_to=thread)
    assert "owner" in (await world.notice("command")).content
    await world.answer(reply_to=thread, by=member)

    assert puppet.calls("session/set_config_option") == []


@pytest.mark.sqlite_only
async def test_a_bridge_keeps_a_bounded_part_of_200_mb_of_text(world):
    flood = ["repeat", 2000, [["say_many", "0123456789" * 10, 1000]]]
    world.puppet(when={"flood": [flood, ["tool", "ls"], ["say", FINDING]]})
    bridge = await world.run_process()
    await world.answer()
    before = peak_megabytes(bridge)

    assert (await world.answer("flood")).content == FINDING.strip()

    assert peak_megabytes(bridge) - before < 50


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
