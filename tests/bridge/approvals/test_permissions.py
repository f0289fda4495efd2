"""Permission requests: the roster's rules, and asking in the thread."""

import pytest

from beekeep.common import clock
from beekeep.common.permissions import Rules
from tests.support.steps import asks_to_run
from tests.support.tools import eventually


@pytest.mark.parametrize(
    ("policy", "title", "kind", "choice"),
    [
        ("allow", "rm -r build", "execute", "yes"),
        ("deny", "rm -r build", "execute", "no"),
        ("deny", "mcp__chat__send_message", "other", "yes"),
        ("deny", "mcp__chat__send_message", "execute", "no"),
        ("deny", "mcp__chat__delete_everything", "other", "no"),
    ],
)
async def test_permission_follows_the_policy_except_for_our_own_tools(
    world, policy, title, kind, choice
):
    world.puppet([["ask", title, kind]], settings={"permissions": policy})
    await world.start()

    answer = await world.answer()

    assert answer.content == f"permission: {choice}"
    assert await world.notices() == []


@pytest.mark.parametrize(("emoji", "choice"), [("✅", "yes"), ("❌", "no")])
async def test_an_approver_decides_on_the_exact_action_while_the_clocks_wait(world, emoji, choice):
    world.limits(tool_timeout=30, silence_timeout=30)
    member = world.person("member")
    world.puppet([asks_to_run("rm -r `pwd`/build\r#")])
    await world.start()
    question = await world.ask(by=member)
    asking = await world.notice("approval")
    await member.react(asking)
    await world.notice("unentitled")
    clock.advance(40)

    await world.me.react(asking, emoji)

    assert "```text\nrm -r `pwd`/build\\r#\n```" in asking.content
    assert world.me.pubkey in asking.values("p")
    assert (await world.ending(question)).content == f"permission: {choice}"


async def test_without_approval_wait_a_request_that_nobody_answers_is_denied(world):
    world.limits(permission_timeout=1, approval_wait="off")
    world.puppet([asks_to_run("make deploy")])
    await world.start()

    assert (await world.answer()).content == "permission: no"
    assert "It was denied" in (await world.notice("expired")).content


async def test_without_an_approver_it_is_denied_at_once_and_the_thread_is_told(world):
    world.table["people"]["me"]["roles"] = []
    world.puppet([asks_to_run("make deploy")])
    await world.start()

    assert (await world.answer()).content == "permission: no"
    assert '"approver"' in (await world.notice("denied")).content


async def test_an_unlock_covers_that_action_in_that_thread_only(world):
    world.puppet([asks_to_run("make test")], when={"other": [asks_to_run("make deploy")]})
    await world.start()
    first = await world.ask()
    await world.me.react(await world.notice("approval"), "🔓")
    await world.ending(first)

    assert (await world.answer("again", reply_to=first)).content == "permission: yes"
    await world.ask("other", reply_to=first)
    assert "make deploy" in (await world.notice("approval", 2)).content
    await world.ask("in a new thread")
    await world.notice("approval", 3)


async def test_a_tick_for_an_interrupted_turn_does_not_approve_its_rerun(world):
    world.puppet([asks_to_run("make test")], [asks_to_run("make deploy")])
    await world.start()
    question = await world.ask()
    stale = await world.notice("approval")
    await world.stop(drain=False)
    await world.me.react(stale)

    await world.start()
    await world.me.react(await world.notice("approval", 2), "❌")

    assert (await world.ending(question)).content == "permission: no"
    await eventually(lambda: world.sql("SELECT 1 FROM approvals WHERE state = 'withdrawn'"))


async def test_the_rosters_rules_answer_without_asking(world):
    rules = {"allow_commands": "pytest", "deny_commands": "git push --force", "allow_kinds": "read"}
    when = {
        "test": [asks_to_run(["bash", "-lc", "pytest -x"])],
        "push": [asks_to_run("git push --force")],
        "read": [["ask", "Read a file", "read"]],
    }
    world.puppet(when=when, settings=rules)
    await world.start()

    answers = [(await world.answer(word)).content.split()[1] for word in when]

    assert answers == ["yes", "no", "yes"]
    assert await world.notices() == []


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("pytest -k 'a or b' 2>&1", "allow"),
        ("cd app && pytest | tail -5", "ask"),
        ("git status; pytest\npytest", "allow"),
        ("/bin/bash -c 'git status'", "allow"),
        *((f"pytest {rest}", "ask") for rest in ("$(rm x)", "`id`", "> f", "& rm x", "*", '"$X"')),
        ("pytest; rm -r ~", "ask"),
        ("pytest #\nrm x", "ask"),
        ("pytest 'unclosed", "ask"),
        ("./pytest", "ask"),
        ("pytests", "ask"),
        ("LD_PRELOAD=x pytest", "ask"),
        ("./bash -c pytest", "ask"),
        ("git push", "allow"),
        ("git push --force", "deny"),
        ("git push origin main --force-with-lease", "deny"),
        ("pytest && sudo /usr/bin/git -C app push '--force'", "deny"),
        ("eval 'git push --force'", "ask"),
        ("ssh host 'git push --force'", "deny"),
        ("rm -vfr build", "deny"),
        ("git push --for$X", "ask"),
    ],
)
def test_commands_are_judged_by_their_parsed_words(command, verdict):
    allowed = [["pytest"], ["git", "status"], ["git", "push"]]
    rules = Rules("ask", (), (), allowed, [["git", "push", "--force"], ["rm", "-rf"]])

    assert rules.judge("execute", command) == verdict


def test_what_cannot_be_parsed_is_asked_even_where_the_rest_is_allowed():
    rules = Rules("allow", deny_kinds=["delete"], deny_commands=[["git", "push"]])

    assert rules.judge("execute", "make") == "allow"
    assert rules.judge("execute", "git $(echo push)") == rules.judge("execute", None) == "ask"
    for hidden in ("bash -ec 'cd x;git push'", "env sh -c 'make&&git push'", "cat script | sh"):
        assert rules.judge("execute", hidden) == "ask"
    assert rules.judge("delete", None) == "deny"
