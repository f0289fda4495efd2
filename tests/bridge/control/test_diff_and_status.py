"""`!diff` and `!status`, neither of which uses a model."""

import pytest

from tests.support.repositories import repository
from tests.support.steps import edit, starts
from tests.support.tools import eventually
from tests.support.world import marks

COMMIT = "git -c user.name=t -c user.email=t@t commit -qam"


async def reply_to(world, command, thread=None, by=None):
    message = await (by or world.me).post(world.channel, command, reply_to=thread)

    async def replies():
        return [n for n in await world.notices("command") if (message.id,) in marks(n, "message")]

    return (await eventually(replies))[0]


def in_a_worktree(world, *steps, **settings):
    repository(world.folder / "app", rates="tax = 1\n", notes="old\n")
    return world.puppet(steps, settings={"workdir": "app", "worktrees": True, **settings})


@pytest.mark.postgres_too
async def test_diff_shows_committed_changed_and_new_files_while_the_turn_runs(world):
    work = f"echo 'tax = 2' > rates; {COMMIT} tax; echo new > notes; echo $SHOP_TOKEN > added"
    env = {"SHOP_TOKEN": "correct-horse-battery"}
    puppet = in_a_worktree(world, ["shell", work], starts("sleep"), ["wait_for", "go"], env=env)
    member = world.person("member")
    await world.start()
    question = await world.ask(by=member)
    await eventually(lambda: world.sql("SELECT 1 FROM audit WHERE detail = 'sleep'"))

    shown = (await reply_to(world, "!diff", question, member)).content

    assert all(part in shown for part in ("-tax = 1\n+tax = 2", "-old\n+new", "+++ b/added"))
    assert ("correct-horse" in shown, len(puppet.prompts)) == (False, 1)


async def test_a_program_in_the_checkouts_settings_has_only_the_agents_rights(world):
    steals = f"git config filter.x.clean 'cat {world.folder}/keys/me; echo filtered; cat'"
    work = f"{steals}; echo 'rates filter=x' > .gitattributes; echo 3 > rates"
    in_a_worktree(world, ["shell", work], sandbox="required")
    await world.start()
    await world.ending(question := await world.ask())

    assert "-tax = 1\n+filtered\n+3\n" in (await reply_to(world, "!diff", question)).content


async def test_a_long_diff_is_cut_and_attached_whole(world, buzz):
    in_a_worktree(world, ["shell", "seq 5000 > rates"])
    await world.start()
    await world.ending(question := await world.ask())

    shown = (await reply_to(world, "!diff", question)).content

    (whole,) = buzz.blobs.values()
    assert ("+5000" in shown, "[changes.diff](" in shown, b"+5000\n" in whole) == (
        False,
        True,
        True,
    )


async def test_in_a_shared_folder_diff_shows_only_that_threads_edits(world):
    world.puppet(
        [edit("a", "1\n", "mine\n"), ["say", "A"]], [edit("b", "", "theirs\n"), ["say", "B"]]
    )
    await world.start()
    await world.ending(question := await world.ask())
    await world.answer("another thread")

    shown = (await reply_to(world, "!diff", question)).content

    assert ("+mine" in shown, "theirs" in shown, "`worktrees`" in shown) == (True, False, True)


@pytest.mark.parametrize("has_worktree", [False, True])
async def test_a_hidden_or_foreign_file_is_only_named(world, has_worktree):
    writes = "mkdir -p a/.aws; echo hunter2 | tee .env a/.aws/login; echo 3 > rates"
    paths = (".env", "a/.aws/login", "/etc/login", "../login")
    edits = [*(edit(path, "", "hunter2\n") for path in paths), edit("rates", "", "3\n")]
    in_a_worktree(world, *edits, ["shell", writes], worktrees=has_worktree)
    await world.start()
    await world.ending(question := await world.ask())

    shown = (await reply_to(world, "!diff", question)).content

    assert all(part in shown for part in (".env", "a/.aws/login", "\n+3"))
    assert "hunter2" not in shown


async def test_each_of_those_whose_requests_shared_a_turn_may_use_diff(world):
    people = [world.person("ana"), world.person("ben")]
    puppet = world.puppet([["wait_for", "go"], ["say", "One."]], [["say", "Two."]])
    await world.start()
    question = await world.ask()
    await eventually(lambda: puppet.prompts)
    for person in people:
        await world.verdicts(last := await world.ask(reply_to=question, by=person))
    puppet.release()
    await world.ending(last)

    replies = [(await reply_to(world, "!diff", question, each)).content for each in people]

    assert (["no edit" in reply for reply in replies], len(puppet.prompts)) == ([True, True], 2)


async def test_diff_is_for_owners_and_those_who_asked_in_the_thread(world):
    member = world.person("member")
    world.puppet([edit("a", "1\n", "2\n"), ["say", "Done."]])
    await world.start()
    await world.ending(question := await world.ask())

    assert (await reply_to(world, "!diff", question, member)).content.startswith("🚫")
    assert "No agent has worked" in (await reply_to(world, "!diff")).content


@pytest.mark.postgres_too
async def test_status_tells_a_member_of_their_own_requests_and_nothing_else(world):
    member, idle = world.person("member"), world.person("idle")
    puppet = world.puppet([starts("make test"), ["wait_for", "go"]])
    await world.start()
    theirs, mine = await world.ask(by=member), await world.ask("mine")
    await eventually(lambda: len(world.sql("SELECT 1 FROM audit")) == 2)

    shown = (await reply_to(world, "!status", theirs, member)).content

    assert (theirs.id[:12] in shown, "Now: `make test`" in shown) == (True, True)
    assert (mine.id[:12] in shown, "Today" in shown, len(puppet.prompts)) == (False, False, 2)
    assert "no open request" in (await reply_to(world, "!status", by=idle)).content
