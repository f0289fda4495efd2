"""A changed roster, applied to a running team."""

import json
import signal

import httpx
import pytest

from beekeep.common import clock
from beekeep.console.login import token_of
from beekeep.relay.keys import SecretKey, npub
from tests.support.jira_double import connect
from tests.support.kuma import beat
from tests.support.tools import eventually, program
from tests.support.world import notice_reason

HELD = [["wait_for", "go"], ["say", "Done."]]
RUNS_MAKE = ["ask", "Run a command", "execute", {"command": "make deploy"}]
DRAFTS = ["chat", "draft_jira_issue", {"summary": "Disk is full", "description": "Very."}]


async def sigusr1(world, process):
    await world.prepare()
    before = world.log.count("roster.reloaded")
    process.send_signal(signal.SIGUSR1)
    await eventually(lambda: world.log.count("roster.reloaded") > before)


async def reload(world, status=0):
    await world.prepare()
    done = await world.command("reload", "--json")
    assert done.returncode == status, done.stdout + done.stderr
    return json.loads(done.stdout)


async def joining(world, name, **settings):
    person = world.person(name, **settings)
    await world.me.add(world.channel, person.pubkey)
    return person


async def up(world):
    process = await world.run_process("up")
    await eventually(lambda: "serve.listening" in world.log and "Ready on" in world.log)
    return process


@pytest.mark.postgres_too
async def test_an_approver_added_under_up_has_a_draft_filed(world, jira):
    world.puppet([DRAFTS, ["say", "Drafted."]])
    process = await up(world)
    await world.answer()
    colleague = await joining(world, "colleague", roles=["approver"])

    await sigusr1(world, process)
    await colleague.react(await world.notice("approval"))

    assert "which colleague approved" in (await world.notice("filed")).content
    assert len(jira.posts) == 1


async def test_permissions_changed_to_deny_hold_in_a_thread_that_has_a_session(world):
    world.puppet([RUNS_MAKE], settings={"permissions": "allow"})
    process = await world.run_process()
    question = await world.ask()
    assert (await world.ending(question)).content == "permission: yes"
    world.table["agents"]["scout"]["permissions"] = "deny"

    await sigusr1(world, process)

    assert (await world.answer(reply_to=question)).content == "permission: no"


@pytest.mark.parametrize(
    ("step", "says"), [(RUNS_MAKE, "permission: no"), (["tool", "make deploy"], "gave no answer")]
)
async def test_a_new_rule_holds_in_a_turn_that_is_running(world, step, says):
    puppet = world.puppet([["wait_for", "go"], step], settings={"permissions": "allow"})
    await world.start()
    question = await world.ask()
    await eventually(lambda: puppet.prompts)
    world.table["agents"]["scout"]["deny_commands"] = ["make deploy"]

    (report,) = await world.reload()
    puppet.release()

    assert says in (await world.ending(question)).content
    assert "busy sessions" in report.waiting[0]


async def test_an_approval_does_not_outweigh_a_rule_that_came_while_it_waited(world):
    world.puppet([RUNS_MAKE])
    await world.start()
    question = await world.ask()
    asking = await world.notice("approval")
    world.table["agents"]["scout"]["permissions"] = "deny"

    await world.reload()
    await world.me.react(asking)

    assert (await world.ending(question)).content == "permission: no"


@pytest.mark.postgres_too
async def test_a_stop_that_outlasts_the_drain_tells_the_thread_and_the_turn_runs_again(world):
    world.limits(drain_timeout="0.2s")
    puppet = world.puppet(HELD)
    process = await world.run_process()
    question = await world.ask()
    await eventually(lambda: puppet.prompts)

    process.terminate()
    await eventually(lambda: process.poll() is not None)

    (notice,) = await world.notices()
    assert (notice_reason(notice), notice.value("e")) == ("restarted", question.id)
    assert await world.endings(question) == []
    puppet.release()
    await world.run_process()
    assert (await world.ending(question)).content == "Done."


async def test_a_changed_command_waits_for_the_turn_however_long_that_takes(world):
    world.limits(drain_timeout="1s")
    old = world.puppet(HELD)
    await world.start()
    question = await world.ask()
    await eventually(lambda: old.prompts)
    new = world.puppet([["say", "New."]], name="other")
    world.table["agents"]["scout"]["command"] = world.table["agents"].pop("other")["command"]

    (report,) = await world.reload()
    clock.advance(120)
    old.release()

    assert (await world.ending(question)).content == "Done."
    await eventually(lambda: not old.alive)
    assert (await world.answer(reply_to=question)).content == "New."
    assert (len(old.prompts), len(new.prompts)) == (1, 1)
    assert (report.changed, len(report.waiting)) == (["changed agents.scout.command"], 1)


async def test_a_renamed_agent_restarts_only_when_its_turn_has_ended(world):
    world.limits(drain_timeout="1s")
    puppet = world.puppet(HELD, settings={"key_file": "keys/scout"})
    await world.start()
    question = await world.ask()
    await eventually(lambda: puppet.prompts)
    world.table["agents"]["ranger"] = world.table["agents"].pop("scout")

    (report,) = await world.reload()
    clock.advance(120)
    puppet.release()

    assert report.waiting == ["scout restarts when its running work has ended"]
    assert (await world.ending(question)).content == "Done."
    await eventually(lambda: world.sql("SELECT name FROM agents") == [("ranger",)])
    assert (await world.answer()).content == "Done."
    assert (len(puppet.prompts), await world.notices()) == (2, [])


async def test_people_limits_and_teammates_apply_and_no_session_is_restarted(world):
    puppet = world.puppet()
    leaver = world.person("leaver")
    await world.start()
    await world.ending(question := await world.ask())
    session = puppet.alive
    del world.table["people"]["leaver"]
    colleague = await joining(world, "colleague")
    world.puppet(name="builder")
    world.limits(thread_turns=2)

    (report,) = await world.reload()

    assert (await world.answer(by=colleague, reply_to=question)).content == "Hello."
    assert (puppet.alive, "@builder" in puppet.prompts[1]) == (session, True)
    assert notice_reason(await world.answer(reply_to=question)) == "budget"
    await world.ask(by=leaver)
    await world.notice("refused")
    assert sorted(report.changed) == [
        "added agents.builder",
        "added limits.thread_turns",
        "added people.colleague",
        "removed people.leaver",
    ]


async def test_an_edited_persona_reaches_a_thread_that_has_a_session(world):
    puppet = world.puppet(settings={"prompt": "persona.md"})
    (persona := world.folder / "persona.md").write_text("Be brief.")
    await world.start()
    await world.ending(question := await world.ask())
    persona.write_text("Speak like a sailor.")

    (report,) = await world.reload()
    await world.answer(reply_to=question)

    assert report.changed == ["changed the persona of scout"]
    assert "sailor" in puppet.prompts[1]


@pytest.mark.sqlite_only
async def test_an_added_agent_gets_a_key_and_answers_and_a_removed_one_ends_its_requests(world):
    world.limits(sessions=1)
    scout = world.puppet(HELD)
    await up(world)
    running = await world.ask()
    await eventually(lambda: scout.prompts)
    queued = await world.ask("another thread")
    await world.verdicts(queued)
    world.puppet(name="newcomer")
    (key_file := world.folder / "keys/newcomer").unlink()
    del world.table["agents"]["scout"]

    report = await reload(world)

    world.keys["newcomer"] = SecretKey.parse(key_file.read_text())
    await world.me.add(world.channel, world.pubkey("newcomer"))
    assert (await world.answer(name="newcomer")).content == "Hello."
    assert npub(world.pubkey("newcomer")) in report["changed"][-1]
    assert report["waiting"] == ["scout stops when its running work has ended"]
    scout.release()
    assert (await world.ending(running)).content == "Done."
    assert "retired" in (await world.ending(queued)).content
    await eventually(lambda: not scout.alive)
    assert len(scout.prompts) == 1


@pytest.mark.parametrize(
    ("breakage", "says"),
    [
        (lambda world: world.table.update(limits={"sesions": 1}), "limits.sesions"),
        (lambda world: world.table["agents"]["scout"].update(command="absent"), "not on PATH"),
        (lambda world: world.table["agents"]["scout"].update(prompt="absent.md"), "absent.md"),
        (lambda world: world.table["agents"]["scout"].update(workdir="w" * 300), "too long"),
        (lambda world: (world.folder / "keys/scout").unlink(), "keys/scout"),
        (lambda world: world.table.update(alarms={"token_file": "absent"}), "alarms.token_file"),
    ],
)
async def test_a_broken_roster_is_refused_whole_and_the_old_one_stays(world, breakage, says):
    world.puppet()
    process = await up(world)
    colleague = await joining(world, "colleague")
    breakage(world)

    report = await reload(world, status=78)
    process.send_signal(signal.SIGUSR1)
    await eventually(lambda: "roster.kept" in world.log)

    assert (says in report["refused"][0], report["changed"]) == (True, [])
    assert (await world.answer()).content == "Hello."
    await world.ask(by=colleague)
    await world.notice("refused")


async def test_separate_processes_all_refuse_what_one_of_them_could_not_use(world):
    world.puppet()
    world.service_key()
    await world.run_process()
    world.spawn("serve")
    await eventually(lambda: "serve.listening" in world.log)
    world.table["alarms"] = {"token_file": "absent"}
    world.table["agents"]["typo"] = {"command": "cat"}

    await reload(world, status=78)

    assert not (world.folder / "keys/typo").exists()
    assert "roster.reloaded" not in world.log


async def test_what_needs_a_restart_is_named_and_the_rest_is_applied(world):
    world.puppet()
    await world.run_process("run", "scout")
    colleague = await joining(world, "colleague")
    world.puppet(name="unserved")
    world.table["relay"] = "ws://127.0.0.1:1"
    await world.prepare()

    done = await world.command("reload")

    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "Applied:",
        "  added people.colleague",
        "  added agents.unserved",
        "Not applied:",
        "  `relay` changes only when the team is restarted",
        "  no process serves unserved yet. Run `beekeep run NAME`",
    ]
    assert (await world.answer(by=colleague)).content == "Hello."


async def test_with_nothing_running_it_says_so_even_after_a_crash(world):
    world.puppet()
    process = await world.run_process()
    process.kill()
    await eventually(lambda: process.poll() is not None)

    done = await world.command("reload")

    assert (done.returncode, "Start the team" in done.stderr) == (1, True)


async def test_jira_and_alarms_come_and_go_without_a_restart(world, kuma):
    rules = world.table.pop("alarms")
    world.puppet(when={"file": [DRAFTS, ["say", "Drafted."]]})
    await kuma.start()
    await world.start()
    await world.ending(question := await world.ask())
    assert (await kuma.post(beat(1))).status_code == 404
    world.table["alarms"], jira = rules, connect(world)

    await world.reload()

    await kuma.send(beat(1))
    await kuma.until("is down")
    await world.answer("file it", reply_to=question)
    await world.me.react(await world.notice("approval"))
    await world.notice("filed")

    del world.table["alarms"], world.table["jira"]
    await world.reload()

    assert (await kuma.post(beat(2))).status_code == 404
    assert (await world.answer()).content == "Hello."
    jira.close()


async def test_a_new_token_is_used_and_both_tokens_stay_masked(world, kuma):
    puppet = world.puppet([["say", "a-long-enough-token and the-new-long-token"]])
    await kuma.start()
    await world.start()
    (world.folder / "kuma").write_text("the-new-long-token")

    await world.reload()

    assert (await kuma.post(beat(1))).status_code == 401
    assert (await kuma.post(beat(1), token="the-new-long-token")).status_code == 200
    assert (await world.answer()).content == "[redacted] and [redacted]"
    assert len(puppet.prompts) == 1


async def test_the_console_and_the_watchdog_see_a_new_agent_and_a_lost_role(world):
    world.puppet()
    world.table["watchdog"] = {"interval": "0.2s"}
    await up(world)
    world.puppet(name="newcomer")
    world.table["people"]["me"]["roles"] = []

    await reload(world)

    login = {"Authorization": f"Bearer {token_of(world.folder / 'state')}"}
    async with httpx.AsyncClient(trust_env=False, headers=login) as client:
        site = f"http://{world.table['service']['listen']}"
        team = (await client.get(f"{site}/api/team")).json()
        order = await client.post(f"{site}/api/agents/scout", json={"verb": "pause"})
    assert ([a["name"] for a in team["agents"]], order.status_code) == (["scout", "newcomer"], 400)
    store = world.folder / "state"
    await eventually(
        lambda: any(
            world.pubkey("newcomer").encode() in path.read_bytes()
            for path in store.glob("watchdog.db")
        )
    )


async def test_person_add_and_remove_take_effect_at_the_next_reload(world):
    world.puppet([RUNS_MAKE])
    await world.run_process()
    ana = world.stranger()
    await world.me.add(world.channel, ana.pubkey)
    world.path.write_text("# Our team.\n" + world.path.read_text())

    added = await world.command("person", "add", "ana", npub(ana.pubkey), "--role", "approver")
    assert (await world.command("reload")).stdout == "Applied:\n  added people.ana\n"
    question = await world.ask(by=ana)
    await ana.react(await world.notice("approval"))
    assert (await world.ending(question)).content == "permission: yes"

    await world.command("person", "remove", "@Ana")
    assert (await world.command("reload")).stdout == "Applied:\n  removed people.ana\n"
    await world.ask(by=ana)
    await world.notice("refused")
    assert " reload" in added.stdout
    assert world.path.read_text().startswith("# Our team.")


@pytest.mark.parametrize("new_name", ["ranger", None])
async def test_a_renamed_or_removed_agent_that_is_still_working_goes_by_the_new_people(
    world, new_name
):
    leaver = world.person("leaver", roles=["approver"])
    world.puppet([RUNS_MAKE], settings={"key_file": "keys/scout"})
    world.puppet(name="builder")
    await world.start()
    question = await world.ask()
    asking = await world.notice("approval")
    table = world.table["agents"].pop("scout")
    world.table["agents"] |= {new_name: {**table, "permissions": "deny"}} if new_name else {}
    del world.table["people"]["leaver"]

    await world.reload()
    await leaver.react(asking)
    await world.notice("unentitled")
    await world.me.react(asking)

    assert (await world.ending(question)).content == f"permission: {'no' if new_name else 'yes'}"


async def test_a_removed_agent_stays_until_the_relay_has_its_last_posts(world, buzz):
    world.limits(sessions=1)
    puppet = world.puppet(HELD)
    world.puppet(name="builder")
    await world.start()
    running, queued = await world.ask(), await world.ask("another thread")
    await world.verdicts(queued, agents=2)
    await eventually(lambda: puppet.prompts)
    del world.table["agents"]["scout"]
    await world.reload()
    await buzz.stop()
    puppet.release()
    await eventually(lambda: not puppet.alive)

    (report,) = await world.reload()
    await buzz.start()

    assert report.waiting == ["scout stops when its running work has ended"]
    assert (await world.ending(running)).content == "Done."
    assert "retired" in (await world.ending(queued)).content


async def test_an_agent_that_was_shut_down_can_be_removed_and_added_again(world):
    world.puppet()
    world.puppet(name="builder")
    await world.start()
    await world.command("pause", "scout")
    kept = await world.ask()
    await world.notice("paused")
    await world.command("shutdown", "scout")
    await eventually(lambda: world.sql("SELECT 1 FROM agents WHERE stopped_at IS NOT NULL"))
    assert (await world.reload())[0].serving == ["builder"]
    table = world.table["agents"].pop("scout")

    await world.reload()

    assert "retired" in (await world.ending(kept)).content
    world.table["agents"]["scout"] = table
    await world.reload()
    await world.command("resume")
    assert (await world.answer()).content == "Hello."


@pytest.mark.parametrize(("removed", "says"), [("jira", "the feature"), ("scout", "retired")])
async def test_a_draft_is_withdrawn_when_its_feature_or_its_agent_goes(world, jira, removed, says):
    world.puppet([DRAFTS, ["say", "Drafted."]])
    world.puppet(name="builder")
    await world.start()
    await world.answer()
    del (world.table if removed == "jira" else world.table["agents"])[removed]

    await world.reload()

    assert says in (await world.notice("withdrawn")).content


async def test_the_roster_is_checked_against_the_teams_path_and_not_the_callers(world):
    puppet = world.puppet()
    (wrapper := world.folder / "bin/only-there").parent.mkdir()
    wrapper.write_text(f"#!/bin/sh\nexec {' '.join(puppet.command)}\n")
    wrapper.chmod(0o755)
    world.table["agents"]["scout"]["command"] = "only-there"
    await world.run_process("run", PATH=f"{wrapper.parent}:/usr/bin:/bin")
    world.spawn("serve")
    await eventually(lambda: "serve.listening" in world.log)
    world.person("colleague")

    assert (await reload(world))["changed"] == ["added people.colleague"]


async def test_a_sandboxed_session_gains_nothing_when_the_roster_or_a_token_is_replaced(
    world, kuma
):
    program("bwrap")
    attempts = f"cat {world.folder}/kuma; (: >>{world.path}) && echo writable"
    probe = f"({attempts}) 2>/dev/null; echo done"
    world.puppet([["shell", probe]], settings={"sandbox": "required"})
    await world.start()
    question = await world.ask()
    assert (await world.ending(question)).content == "done"

    for path in (world.path, world.folder / "kuma"):  # as an editor that saves by renaming
        (draft := world.folder / "draft").write_text(path.read_text())
        draft.replace(path)

        assert (await world.answer(reply_to=question)).content == "done"
