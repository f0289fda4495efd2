"""`beekeep audit`."""

import pytest

from beekeep.common import clock
from beekeep.common.units import DAY
from beekeep.ledger import audit
from tests.support.steps import asks_to_run, edit
from tests.support.tools import eventually


async def listed(world, *arguments):
    return (await world.report("audit", *arguments))["actions"]


@pytest.mark.postgres_too
async def test_each_action_names_who_asked_and_the_person_or_rule_that_decided(world):
    member = world.person("member")
    commands = ["pytest -x", "git push --force", "make deploy", "make deploy", "make drop"]
    steps = [
        *map(asks_to_run, commands),
        edit("/w/a.py", "", "1"),
        ["open_tool", "Read", {}, "read"],
    ]
    rules = {"allow_commands": "pytest", "deny_commands": "git push --force"}
    world.puppet([*steps, ["say", "Done."]], settings=rules)
    await world.start()
    question = await world.ask(by=member)
    await world.me.react(await world.notice("approval"), "🔓")
    await world.me.react(await world.notice("approval", 2), "❌")
    await eventually(lambda: world.is_done(question))

    actions, lines = await listed(world), (await world.command("audit")).stdout.splitlines()

    assert [(a["detail"], a["outcome"], a["rule"], a["person"]) for a in actions] == [
        ("pytest -x", "ok", "allow_commands", ""),
        ("git push --force", "denied", "deny_commands", ""),
        ("make deploy", "ok", "", "me"),
        ("make deploy", "ok", "thread grant", "me"),
        ("make drop", "denied", "", "me"),
        ("/w/a.py", "ok", "", ""),
    ]
    assert {(a["asker"], a["asker_key"], a["subject"]) for a in actions} == {
        ("member", member.pubkey, question.id)
    }
    assert lines[2].endswith("member -> scout  command: make deploy  [ok; allowed by me]")
    assert lines[5].endswith("edit: /w/a.py  [ok; not asked]")


@pytest.mark.postgres_too
async def test_since_looks_back_and_a_year_is_kept(world):
    world.puppet([["tool", "old"], ["tool", "older"], ["tool", "ancient"], ["say", "Done."]])
    await world.start()
    question = await world.ask()
    await eventually(lambda: world.is_done(question))
    for detail, days in {"old": 8, "older": 360, "ancient": 370}.items():
        world.sql("UPDATE audit SET at = at - ? WHERE detail = ?", days * DAY, detail)

    await world.bridges.runtime("scout").ledger.write(audit.prune, clock.now())

    assert await listed(world) == []
    assert [each["detail"] for each in await listed(world, "--since", "30d")] == ["old"]
    assert [each["detail"] for each in await listed(world, "--since", "2020-01-01")] == [
        "older",
        "old",
    ]


@pytest.mark.parametrize("since", ["yesterday", "2026-13-01", "", "0000-01-01"])
async def test_a_bad_since_gets_its_remedy(world, since):
    world.puppet()
    await world.prepare()

    refused = await world.command("audit", "--since", since)

    assert (refused.returncode, "such as 30d" in refused.stderr) == (78, True)


async def test_a_command_that_outlives_its_turn_is_listed_again_with_its_result(world):
    call = {"toolCallId": "c", "kind": "execute", "rawInput": {"command": "make test"}}
    end = {"toolCallId": "c", "status": "failed", "_meta": {"terminal_exit": {"exit_code": 2}}}
    world.puppet(
        [["update", "tool_call", call], ["say", "Started."]],
        [["tool", "ls"], ["update", "tool_call_update", end], ["say", "It failed."]],
    )
    await world.start()
    await world.ending(question := await world.ask())
    await world.answer("And?", reply_to=question)

    assert {(each["detail"], each["outcome"]) for each in await listed(world)} == {
        ("make test", "started"),
        ("ls", "ok"),
        ("make test", "exit 2"),
    }


async def test_an_approved_command_that_starts_after_its_turn_still_names_its_approver(world):
    """Codex opens such a call anew, after it has answered the prompt."""
    call = {"toolCallId": "c", "kind": "execute", "rawInput": {"command": "make test"}}
    options = [{"optionId": "yes", "name": "Yes", "kind": "allow_once"}]
    asking = {"toolCall": {**call, "status": "pending"}, "options": options}
    end = ["update", "tool_call_update", {"toolCallId": "c", "status": "completed"}]
    runs = [["update", "tool_call", {**call, "status": "in_progress"}], end, ["say", "Done."]]
    world.puppet([["request", "session/request_permission", asking]], runs, runs)
    await world.start()
    question = await world.ask()
    await world.me.react(await world.notice("approval"))
    await world.ending(question)

    await world.answer("And?", reply_to=question)
    await world.answer("Run it again.", reply_to=question)

    assert [(each["outcome"], each["person"]) for each in await listed(world)] == [
        ("started", "me"),
        ("ok", "me"),
        ("ok", ""),
    ]
