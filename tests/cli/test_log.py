"""`beekeep log`."""

import asyncio
import json
import time

import pytest

from beekeep.ledger import retention
from beekeep.runner.transcript import MAX_TURN_CHARS
from tests.bridge.approvals.test_questions import COLOUR, elicitation
from tests.support.review_scenes import CAPPED, repository, says, verdict
from tests.support.steps import asks_to_run, edit, plan, starts
from tests.support.tools import eventually


async def log(world, *arguments):
    done = await world.command("log", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


async def done(world, text="Hello?", **options):
    question = await world.ask(text, **options)
    await eventually(lambda: world.is_done(question))
    return question


@pytest.mark.postgres_too
async def test_it_shows_all_that_a_turn_did_in_order(world):
    work = [
        ["think", "Hmm."],
        plan(("in_progress", "Raise the tax")),
        edit("/w/rates.py", "tax = 1\n", "tax = 2\n"),
        ["tool", "pytest -x", "1 failed", "failed"],
        asks_to_run("git push"),
        elicitation(COLOUR),
    ]
    world.puppet(work)
    await world.start()
    question = await world.ask("Raise it")
    await world.me.react(await world.notice("approval"))
    await world.notice("approval", 2)
    await world.me.post(world.channel, "blue", reply_to=question)
    await eventually(lambda: world.is_done(question))

    shown, full = await log(world, question.id[:8]), await log(world, question.id, "--full")

    parts = ["scout, asked by me", "Raise it", "[>] Raise the tax", "edit /w/rates.py", "-tax = 1"]
    parts += ["$ pytest -x", "| 1 failed", "FAILED", "$ git push", "allowed by me"]
    parts += ["asks", "Which colour?", "is answered", "blue", "ended: answered"]
    for part in parts:
        before, found, shown = shown.partition(part)
        assert found, f"{part!r} is not in {before!r}"
    assert ("Hmm." in full, "Hmm." in await log(world, question.id)) == (True, False)


@pytest.mark.postgres_too
async def test_a_threads_first_message_stands_for_the_thread_and_a_later_one_for_itself(world):
    world.puppet(says("One."), says("Two."), says("Three."))
    await world.start()
    first = await done(world)
    second = await done(world, "more", reply_to=first)
    await done(world, "elsewhere")

    async def said(*arguments):
        entries = (await world.report("log", *arguments))["entries"]
        return [entry["text"] for entry in entries if entry["type"] == "text"]

    assert await said(first.id) == await said(second.id, "--thread") == ["One.", "Two."]
    assert await said(second.id) == ["Two."]


async def test_follow_prints_a_step_while_it_runs_and_exits_when_the_request_ends(world):
    puppet = world.puppet([starts("make slow"), ["wait_for", "go"], ["say", "Finished."]])
    await world.start()
    question = await world.ask()
    await world.verdicts(question)
    following = world.spawn("log", question.id, "--follow", "--json")
    await eventually(lambda: "make slow" in world.log)
    assert following.poll() is None

    puppet.release()

    assert await asyncio.to_thread(following.wait, 60) == 0
    types = [json.loads(line)["type"] for line in world.log.splitlines()]
    assert types == ["start", "prompt", "call", "text", "end"]


async def test_a_task_and_a_review_have_transcripts(world):
    repo = repository(world.folder)
    repo.commit("Cap late fees", {"fees/late.py": CAPPED})
    world.puppet(
        [["tool", "sh check.sh"], ["say", verdict()]], settings={"workdir": str(repo.root)}
    )
    await world.prepare()

    task = await world.report("task", "scout", "Count the bees")
    review = await world.report("review", repo.root, "--base", "HEAD~", "--goal", "Cap it")

    assert "Count the bees" in await log(world, task["id"])
    assert (await log(world, review["id"])).count("$ sh check.sh") == 2


@pytest.mark.postgres_too
async def test_a_turn_past_the_cap_keeps_its_start_and_its_end(world):
    flood = ["repeat", 400, [["tool", "step {n}", "x" * 100_000]]]
    world.puppet([["tool", "the first"], flood, ["tool", "the last"], ["say", "Done."]])
    await world.start()
    question = await done(world)

    shown = await log(world, question.id)

    assert all(part in shown for part in ("$ the first", "past the cap are left out", "$ the last"))
    assert world.sql("SELECT sum(length(body)) FROM transcripts")[0][0] <= MAX_TURN_CHARS
    assert len((await world.report("audit"))["actions"]) == 402


async def test_an_agents_text_cannot_steer_the_terminal(world):
    hostile = "\x1b[2J\x1b]0;title\x07[bold]a[/bold]\u202eb\0\ud83d"
    world.puppet(
        [["tool", f"echo {hostile}", hostile], plan(("pending", hostile)), ["say", hostile]]
    )
    await world.start()
    question = await done(world)

    for shown in (await log(world, question.id), (await world.command("audit")).stdout):
        assert not set(shown) & set("\x1b\x07\u202e\0")
        assert "[bold]a[/bold]" in shown


async def test_a_secret_is_masked_also_when_it_arrives_in_pieces_or_in_colour(world):
    secret = "correct-horse-battery-staple"
    call = {"toolCallId": "c", "kind": "execute", "rawInput": {"command": "env"}}
    outputs = [
        ["update", "tool_call_update", {**call, "_meta": {"terminal_output_delta": {"data": part}}}]
        for part in ("KEY=", f"\n{secret[:9]}\x1b[0", f"1;31m{secret[9:]}", "\n")
    ]
    pieces = ["say", "x" * 600, secret[:5], secret[5:]]
    coloured = ["tool", "grep", secret.replace("horse", "\x1b[01;31m\x1b[Khorse\x1b[m")]
    steps = [*outputs, coloured, plan(("pending", secret)), edit("/w/a", "", secret), pieces]
    world.puppet(steps, settings={"env": {"SHOP_TOKEN": secret}})
    await world.start()

    shown = await log(world, (await done(world, f"Use {secret}")).id, "--full")

    assert ("KEY=" in shown, "correct" in shown, "staple" in shown) == (True, False, False)


@pytest.mark.postgres_too
async def test_a_transcript_follows_retention_and_the_audit_trail_lasts_a_year(world, monkeypatch):
    monkeypatch.setattr("beekeep.bridge.intake.cursors.CLOCK_TOLERANCE_S", 0)
    world.limits(reconcile_every="0.2s")
    world.puppet([["tool", "make"], ["say", "Done."]])
    await world.start()
    question, ledger = await done(world), world.bridges.runtime("scout").ledger

    async def pruned():
        await ledger.write(retention.prune, world.pubkey(), time.time())
        return not world.sql("SELECT 1 FROM transcripts")

    await eventually(pruned)

    assert world.sql("SELECT 1 FROM turn_subjects") == []
    assert "make" not in (await world.command("log", question.id)).stdout
    assert len((await world.report("audit"))["actions"]) == 1


@pytest.mark.parametrize(
    ("given", "said"), [("xyz", "is not an id"), ("0" * 12, "Nothing is known")]
)
async def test_a_wrong_id_is_named(world, given, said):
    world.puppet()
    await world.start()

    refused = await world.command("log", given)

    assert (refused.returncode, said in refused.stderr) == (1, True)
