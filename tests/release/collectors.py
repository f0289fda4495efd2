"""Each collector observes part of an installation's public surface, as record.py describes it."""

import json
from pathlib import Path

from tests.release import observing, scenes
from tests.release.installation import TODAY, run
from tests.release.running_team import from_a_running_team
from tests.support.tools import clean_env


async def by_importing(world, installation):
    script = Path(__file__).with_name("introspection.py")
    flags = ["--reexports"] if installation is TODAY else []
    env = clean_env(world.home)
    return json.loads(run(installation.python, "-P", script, *flags, env=env, cwd=world.home))


async def from_units(world, installation):
    await installation.output(world, "init", "--agent", "true")
    units = {}
    for scope, flags in (("user", []), ("system", ["--system"])):
        printed = await installation.output(world, "systemd", "print", *flags)
        printed = printed.replace(installation.python, "PYTHON").replace(str(world.path), "ROSTER")
        for unit in printed.split("### ")[1:]:
            path, *lines = unit.splitlines()
            units[f"{scope} {Path(path).name}"] = [x for x in lines if x.startswith("Exec")]
    return {"units": units}


async def from_commands(world, installation):
    """Run each reporting command that needs no running team."""
    repo, found = scenes.repository(world, "library"), {}
    account = {"subject": "Add a note", "explanation": "It was missing.", "doubts": ["Where?"]}
    builds = [["shell", "echo note > NOTE"], ["say", json.dumps(account)]]
    world.puppet(builds, name="builder")
    reviewer = world.puppet(scenes.blocks("A defect"), name="reviewer")
    await world.prepare()

    async def report(name, *arguments):
        keys, value = await observing.report(world, installation, name, *arguments)
        found.update(keys)
        return value

    await report("check")
    await report("doctor --no-model")
    found["doctor --no-model"].pop(0)  # its exit status depends on the host
    await report("task", "reviewer", "Count the bees")
    await report("tasks")
    await report("owners index", repo, "--no-embeddings")
    await report("owners zones", repo)
    await report("owners route", repo, "late_fee has no cap")
    await report("owners pack", repo, "late_fee has no cap")
    await report("owners check", repo, "--base", "HEAD~")
    blocked = await report("review (blocked)", repo, "--base", "HEAD~", "--goal", scenes.GOAL)
    await report("result (of a review)", blocked["id"])
    reviewer.script(scenes.passes())
    built = await report("owners build", repo, "Add a note")
    await report("result (of a build)", built["id"])
    for experiment, control, task, arm in (
        ("review", "pass-all", "label-of-unknown-book", "generalist"),
        ("build", "reference", "due-command", "A0"),
        ("boundaries", "reference", "fields-2", "one-cold"),
    ):
        await report(f"eval {experiment}", "--control", control, "--task", task, "--arm", arm)
    # Every measure of an evaluation has the same keys, so `seconds` stands for the others.
    repeats = [path for path, keys in found.items() if "mean" in keys and ".seconds" not in path]
    return {"reports": {path: keys for path, keys in found.items() if path not in repeats}}


async def from_failures(world, installation):
    world.limits(day_turns=1)
    world.puppet([["say", "FAILED: there are no bees."]])
    await installation.start_agents(world)
    repo, statuses = scenes.repository(world, "library"), {}
    for name, arguments in {
        "an unknown flag": ["status", "--no-such-flag"],
        "an unknown message": ["why", "0" * 64],
        "an unknown agent": ["task", "nobody", "Count the bees"],
        "an agent that already runs": ["run"],
        "a task that fails": ["task", "scout", "Count the bees"],
        "a task over budget": ["task", "scout", "Count the bees"],
        "a question that ends in a notice": ["say", "general", "@scout hello"],
        "a review with no verdict": ["review", repo, "--base", "HEAD~", "--goal", scenes.GOAL],
    }.items():
        statuses[name] = [f"exit {(await installation.run(world, *arguments)).returncode}"]
    world.path.write_text("no_such_key = 1")
    statuses["a broken roster"] = [f"exit {(await installation.run(world, 'check')).returncode}"]
    return {"failures": statuses}


COLLECTORS = (by_importing, from_units, from_commands, from_failures, from_a_running_team)
