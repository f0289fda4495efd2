"""People see what they decide on, and answer an agent's questions in the thread."""

import json

import pytest

from tests.support.tools import eventually
from tests.support.world import marks, notice_reason

ONCE = [
    {"optionId": "yes", "name": "Yes", "kind": "allow_once"},
    {"optionId": "no", "name": "No", "kind": "reject_once"},
]
TABLE = [
    *(
        {"optionId": o, "name": o.title(), "kind": "allow_once"}
        for o in ("keep", "archive", "drop")
    ),
    ONCE[1],
]
COLOUR = {"colour": {"type": "string", "title": "Which colour?", "enum": ["red", "blue"]}}
DEPLOY = ["ask", "Run", "execute", {"command": "make deploy"}]


def permission(options=ONCE, **call):
    params = {"toolCall": {"toolCallId": "c", **call}, "options": options}
    return ["request", "session/request_permission", params]


def elicitation(properties, **more):
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    params = {"mode": "form", "message": "A question.", "requestedSchema": schema, **more}
    return ["request", "elicitation/create", params]


async def asked(world, *steps, by=None, **settings):
    """Return the request, and the post that asks."""
    world.puppet(steps, settings=settings)
    await world.start()
    return await world.ask(by=by), await world.notice("approval")


async def reply(world, request, text, by=None):
    return await (by or world.me).post(world.channel, text, reply_to=request)


async def agent_got(world, request):
    return json.loads((await world.ending(request)).content)


async def test_an_edit_shows_the_path_and_diff_that_only_an_earlier_update_held(world):
    diff = {"type": "diff", "path": "/w/tax.py", "oldText": "a\nrate = 1\n", "newText": "a\nb\n"}
    call = {"toolCallId": "c", "kind": "edit", "locations": [{"path": "/w/old.py"}]}

    _, post = await asked(
        world, ["update", "tool_call", {**call, "content": [diff]}], permission(title="Edit files")
    )

    assert "/w/old.py\n--- /w/tax.py\n+++ /w/tax.py\n" in post.content
    assert "\n a\n-rate = 1\n+b\n" in post.content


async def test_a_plan_shows_its_text(world):
    plan = "1. Back up.\n2. Migrate."

    _, post = await asked(world, permission(title="Ready?", rawInput={"plan": plan}))

    assert plan in post.content


async def test_a_diff_too_long_for_one_post_is_shown_whole_in_several(world):
    lines = [f"line {number} " + "x" * 60 for number in range(1200)]
    diff = {"type": "diff", "path": "big.txt", "newText": "\n".join(lines)}

    _, post = await asked(world, permission(title="Write", kind="edit", content=[diff]))

    shown = "\n".join(each.content for each in await world.posts())
    assert all(f"+{line}" in shown for line in lines)
    assert "read them all" in post.content


@pytest.mark.parametrize("permissions", ["ask", "allow"])
@pytest.mark.parametrize("words", ["2", "@scout archive."])
async def test_a_person_picks_among_options_and_a_tick_picks_none(world, permissions, words):
    request, post = await asked(world, permission(TABLE, title="Old"), permissions=permissions)
    assert "1. `Keep`\n2. `Archive`\n3. `Drop`" in post.content
    await world.me.react(post)
    assert "picks nothing" in (await world.notice("hint")).content

    choice = await reply(world, request, words)

    assert (await agent_got(world, request))["outcome"]["optionId"] == "archive"
    assert (await world.ending(choice)).content == "🏁"


async def test_a_choice_that_nobody_makes_is_refused(world):
    world.limits(permission_timeout=1, approval_wait="off")

    request, _ = await asked(world, permission(TABLE, title="Old"), permissions="allow")

    assert (await agent_got(world, request))["outcome"]["optionId"] == "no"
    assert "nobody answered" in (await world.notice("expired")).content


async def test_only_an_approver_picks_among_options(world):
    member = world.person("member")
    request, _ = await asked(world, permission(TABLE, title="Old"), by=member)

    await reply(world, request, "3", by=member)
    assert "Only an approver" in (await world.notice("hint")).content
    await reply(world, request, "@scout 1")

    assert (await agent_got(world, request))["outcome"]["optionId"] == "keep"


async def test_whoever_asked_answers_an_elicitation_field_by_field(world):
    member = world.person("member")
    fields = COLOUR | {"count": {"type": "integer", "minimum": 1}, "why": {"type": "string"}}
    request, first = await asked(world, elicitation(fields), by=member)
    assert "> Which colour?\n\n1. `red`\n2. `blue`" in first.content

    for number, words in enumerate(["Blue", "3", "@scout As @me likes it."], 1):
        await world.notice("approval", number)
        await reply(world, request, words, by=member)

    content = {"colour": "blue", "count": 3, "why": "As @me likes it."}
    assert await agent_got(world, request) == {"action": "accept", "content": content}


async def test_a_reply_that_is_no_answer_gets_a_hint_and_reject_declines(world):
    request, _ = await asked(world, elicitation(COLOUR))

    await reply(world, request, "green")
    assert "the number of your choice" in (await world.notice("hint")).content
    await reply(world, request, "!reject")

    assert await agent_got(world, request) == {"action": "decline"}


@pytest.mark.parametrize(
    ("step", "told"),
    [
        (elicitation({}, mode="url"), "a step outside the chat"),
        (elicitation({"key": {"type": "string", "format": "password"}}), "for a secret"),
        (["request", "terminal/create", {"command": "ls"}], "asked for terminal/create"),
    ],
)
async def test_a_request_that_beekeep_cannot_serve_is_refused_and_reported(world, step, told):
    world.puppet([step])
    await world.start()

    got = await agent_got(world, await world.ask())

    assert got.get("action") == "cancel" or got["code"] == -32601
    assert told in (await world.notice("agent")).content


@pytest.mark.parametrize(("words", "choice"), [("!approve", "yes"), ("@scout !reject", "no")])
async def test_an_approver_decides_by_a_reply(world, words, choice):
    member = world.person("member")
    request, _ = await asked(world, DEPLOY, by=member)
    await reply(world, request, "!approve", by=member)
    assert "only approvers decide" in (await world.notice("command")).content

    await reply(world, request, words)

    assert (await world.ending(request)).content == f"permission: {choice}"


async def test_say_expects_no_reply_to_a_vote(world):
    request, _ = await asked(world, DEPLOY)

    done = await world.command("say", "general", "!approve", "--thread", request.id)

    assert done.returncode == 0
    assert "Posted. To go on" in done.stderr
    assert "No agent has taken this up" not in done.stderr
    assert (await world.ending(request)).content == "permission: yes"


async def test_approve_always_covers_the_rest_of_the_thread(world):
    request, _ = await asked(world, DEPLOY, DEPLOY)

    await reply(world, request, "!approve always")

    assert (await world.ending(request)).content == "permission: yes"
    assert len(await world.notices("approval")) == 1


@pytest.mark.postgres_too
async def test_approve_outside_the_thread_decides_nothing_unless_it_gives_the_id(world):
    request, post = await asked(world, DEPLOY)
    await world.me.post(world.channel, "!approve")
    assert "Nothing waits" in (await world.notice("command")).content

    await world.me.post(world.channel, f"!reject {marks(post, 'approval')[0][0]}")

    assert (await world.ending(request)).content == "permission: no"


async def test_after_a_restart_the_old_question_is_marked_withdrawn(world):
    request, old = await asked(world, DEPLOY)

    await world.stop(drain=False)
    await world.start()
    new, withdrawn = await world.notice("approval", 2), await world.notice("withdrawn")
    await world.me.post(world.channel, "!approve", reply_to=old, root=request)
    assert "no longer open" in (await world.notice("command")).content
    await world.me.react(new, "❌")

    assert "`make deploy` is withdrawn" in withdrawn.content
    assert (await world.ending(request)).content == "permission: no"


async def test_a_question_of_a_stopped_turn_is_marked_withdrawn(world):
    request, _ = await asked(world, elicitation(COLOUR))

    await reply(world, request, "!stop")

    assert "is withdrawn" in (await world.notice("withdrawn")).content


async def test_a_turn_that_asks_too_often_is_stopped(world):
    world.limits(turn_questions=2)
    steps = [["ask", "Run", "execute", {"command": f"make {number}"}] for number in range(120)]
    request, first = await asked(world, *steps)

    await world.me.react(first)
    await world.me.react(await world.notice("approval", 2))
    ending = await world.ending(request)

    assert (notice_reason(ending), "`turn_questions`" in ending.content) == ("loop", True)
    assert len(await world.notices("approval")) == 2


async def test_the_command_line_refuses_to_approve_a_question_and_its_remedy_works(world):
    request, post = await asked(world, elicitation(COLOUR))

    refused = await world.command("approve", marks(post, "approval")[0][0])
    assert f"beekeep say --thread {post.id} CHANNEL ANSWER" in refused.stderr
    await world.command("say", "--thread", post.id, "general", "red")

    assert (await agent_got(world, request))["content"] == {"colour": "red"}


async def test_a_draft_in_a_forum_is_filed_after_a_reply(world, jira):
    draft = ["chat", "draft_jira_issue", {"summary": "A fault", "description": "It broke."}]
    world.puppet([draft, ["say", "Drafted."]])
    await world.serve()
    await world.start()
    request = await world.ask(kind=45001)
    assert "`!approve`" in (await world.notice("approval")).content

    await world.me.post(world.channel, "!approve", reply_to=request, kind=45003)

    await eventually(lambda: jira.issues)


async def test_a_late_reply_picks_nothing_in_the_next_question(world):
    other = world.person("other", roles=["approver"])
    steps = [permission(TABLE, title=name, toolCallId=name) for name in ("imports", "customers")]
    request, _ = await asked(world, *steps)
    await reply(world, request, "@scout 3")
    second = await world.notice("approval", 2)

    await reply(world, request, "@scout 3", by=other)
    assert "reply to its own post" in (await world.notice("hint")).content
    await other.post(world.channel, "1", to=[world.pubkey()], reply_to=second, root=request)

    assert '"keep"' in (await world.ending(request)).content


@pytest.mark.parametrize("words", ["!approve {short}", "!approve make deploy", "!approve"])
async def test_a_reply_meant_for_the_last_request_does_not_approve_the_next(world, words):
    request, first = await asked(world, DEPLOY, ["ask", "Run", "execute", {"command": "dropdb"}])
    await world.me.react(first)
    second = await world.notice("approval", 2)

    await reply(world, request, words.format(short=marks(first, "approval")[0][0][:8]))
    await world.notice("command")
    await world.me.react(second, "❌")

    assert (await world.ending(request)).content == "permission: no"


async def test_a_request_with_the_id_of_a_finished_chat_call_is_judged_by_the_rules(world):
    sent = {"toolCallId": "c", "title": "mcp__chat__send_message", "status": "completed"}
    removal = permission(kind="execute", rawInput={"command": "rm -r sub"})
    world.puppet([["update", "tool_call", sent], removal], settings={"deny_commands": ["rm -r"]})
    await world.start()

    assert '"no"' in (await world.answer()).content


async def test_no_part_of_a_secret_shows_in_a_diff_or_a_shortened_title(world, monkeypatch):
    key = "-----BEGIN KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n-----END KEY-----"
    token = "sk-test-0123456789abcdefghijklmnopqrstuvwxyzABCD"
    monkeypatch.setenv("APP_KEY", key)
    monkeypatch.setenv("APP_TOKEN", token)
    world.limits(permission_timeout=1, approval_wait="off")
    steps = [
        permission(kind="edit", content=[{"type": "diff", "path": "key.pem", "newText": key}]),
        elicitation({}, message=f"May I use this token to log in to it: {token}"),
        ["tool", f"rm -r build && {'x' * 135} T={token} deploy"],
        ["sleep", 600],
    ]
    world.puppet(steps, settings={"pass_env": ["APP_KEY", "APP_TOKEN"], "deny_commands": ["rm -r"]})
    await world.start()

    await world.answer()

    posted = "\n".join(post.content for post in await world.posts())
    assert ("key.pem" in posted, "log in to it" in posted, "rm -r build" in posted) == (True,) * 3
    assert ("MIIEvQ" in posted, "sk-test" in posted) == (False, False)
