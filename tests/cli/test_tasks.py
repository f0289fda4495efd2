"""`beekeep task`."""

import json

import pytest


@pytest.mark.parametrize(
    ("play", "status", "state", "result"),
    [
        ([["shell", "pwd"]], 0, "succeeded", "/work"),
        ([["say", "FAILED: there is no such file."]], 1, "failed", "no such file"),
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


async def test_a_task_counts_against_the_agents_day(world):
    world.limits(day_turns=1)
    puppet = world.puppet()
    await world.prepare()

    statuses = [(await world.command("task", "scout", "Go")).returncode for _ in range(2)]

    assert (statuses, len(puppet.prompts)) == ([0, 3], 1)
