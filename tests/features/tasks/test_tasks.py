"""`beekeep task`."""

import json
import shlex

import pytest

from tests.support.tools import eventually

CHART = {"type": "resource_link", "name": "chart.png", "uri": "file:///chart.png"}


@pytest.mark.parametrize(
    ("play", "status", "state", "result"),
    [
        ([["shell", "pwd"]], 0, "succeeded", "/work"),
        ([["say", "FAILED: there is no such file."]], 1, "failed", "no such file"),
        ([["say", "Half of"], ["stop", "max_tokens"]], 1, "failed", "Half of"),
        ([["exit", 1]], 1, "failed", "its process ended"),
        ([["cost", 3], ["sleep", 600]], 3, "over budget", "budget of $2.00"),
    ],
)
async def test_a_task_ends_in_one_of_three_ways_and_is_recorded(world, play, status, state, result):
    puppet = world.puppet(play)
    await world.prepare()

    done = await world.command("task", "scout", "Count the $bees", "--cost", "2", "--json")

    told = json.loads(done.stdout)
    assert (done.returncode, told["state"], told["spend"]["turns"]) == (status, state, 1)
    assert result in told["result"]
    assert "Count the $bees" in puppet.prompts[0]
    assert (await world.report("tasks"))["tasks"] == [told]
    assert puppet.alive == set()


@pytest.mark.postgres_too
async def test_a_task_counts_against_the_agents_day(world):
    world.limits(day_turns=1)
    puppet = world.puppet()
    await world.prepare()

    statuses = [(await world.command("task", "scout", "Go")).returncode for _ in range(2)]

    assert (statuses, len(puppet.prompts)) == ([0, 3], 1)


async def test_a_task_may_outlast_a_turn_and_an_interrupted_one_has_failed(world):
    world.limits(turn_timeout=0.1)
    puppet = world.puppet([["sleep", 1], ["detach"], ["sleep", 600]])
    await world.prepare()
    task = world.spawn("task", "scout", "Go", "--time", "1h")
    await eventually(lambda: len(puppet.pids) == 2)

    task.terminate()

    assert await eventually(task.poll) == 1
    assert (await world.report("tasks"))["tasks"][0]["result"] == "It was interrupted."


async def test_a_cost_budget_that_cannot_trip_gets_a_warning(world):
    puppet = world.puppet()
    (codex := world.folder / "codex-acp").write_text(
        f"#!/bin/sh\nexec {shlex.join(puppet.command)}"
    )
    codex.chmod(0o755)
    world.table["agents"]["scout"]["command"] = [str(codex)]
    await world.prepare()

    done = await world.command("task", "scout", "Go", "--cost", "2")

    assert "thread_cost cannot trip" in done.stderr


async def test_an_empty_budget_is_not_taken_for_none(world):
    world.puppet()
    await world.prepare()

    done = await world.command("task", "scout", "Go", "--cost", "")

    assert (done.returncode, "--cost is wrong" in done.stderr) == (78, True)


@pytest.mark.parametrize(
    ("step", "told"),
    [
        (["request", "terminal/create", {"command": "ls"}], "asked for terminal/create"),
        (["update", "notice", {"severity": "error", "title": "Disk full"}], "Disk full"),
        (["update", "agent_message_chunk", {"content": CHART}], "chart.png"),
    ],
)
async def test_what_a_result_cannot_hold_is_reported_on_standard_error(world, step, told):
    world.puppet([step, ["say", "Done."]])
    await world.prepare()

    done = await world.command("task", "scout", "Go", "--json")

    assert json.loads(done.stdout)["state"] == "succeeded"
    assert told in done.stderr


async def test_a_task_whose_every_tool_call_was_denied_says_so_and_fails(world):
    world.puppet([["ask", "rm -r hive"]], [["ask", "rm -r hive"], ["tool", "ls"], ["say", "Done."]])
    await world.prepare()

    denied, partly = [await world.command("task", "scout", "Go") for _ in range(2)]

    assert (denied.returncode, partly.returncode) == (1, 0)
    assert "Every tool call that it made was denied" in denied.stdout
    assert "Tool calls denied: 1." in partly.stdout


@pytest.mark.postgres_too
async def test_a_task_with_a_key_runs_once_however_it_ends(world):
    puppet = world.puppet([["say", "Counted."]], [["cost", 0.5], ["sleep", 600]])
    await world.prepare()
    first, again = [await world.report("task", "scout", "Go", "--once", "a") for _ in range(2)]
    killed = world.spawn("task", "scout", "Go", "--once", "b")
    await eventually(lambda: world.sql("SELECT 1 FROM turns WHERE cost > 0"))
    killed.kill()

    after_kill = await world.command("task", "scout", "Go", "--once", "b")

    assert (again, len(puppet.prompts)) == (first, 2)
    assert (after_kill.returncode, "is running or was killed" in after_kill.stderr) == (75, True)
    unfinished = (await world.report("tasks"))["tasks"][1]
    assert (unfinished["state"], unfinished["spend"]["cost"]) == ("unfinished", 0.5)


async def test_the_transcript_comes_as_json_lines_while_it_runs_and_again_later(world):
    puppet = world.puppet([["tool", "count bees"], ["wait_for", "go"], ["say", "Twelve."]])
    await world.prepare()
    task = world.spawn("task", "scout", "Count", "--jsonl")
    await eventually(lambda: "count bees" in world.log)

    puppet.release()

    assert await eventually(lambda: task.poll() == 0)
    lines = list(map(json.loads, world.log.splitlines()))
    assert [each["type"] for each in lines] == ["start", "prompt", "call", "text", "end", "result"]
    assert (lines[-1]["state"], lines[-1]["result"]) == ("succeeded", "Twelve.")
    assert (await world.command("result", lines[-1]["id"], "--jsonl")).stdout == world.log
    assert {"type": "result", **await world.report("result", lines[-1]["id"])} == lines[-1]
