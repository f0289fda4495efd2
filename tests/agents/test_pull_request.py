"""A real agent takes a request to a merge, in one thread, on the roster that `init` writes."""

import asyncio

import pytest

from tests.support import pull_requests
from tests.support.pull_requests import OPEN, commit_command
from tests.support.review_scenes import CORRECTNESS, FIT, says, verdict
from tests.support.tools import eventually
from tests.support.world import marks, notice_reason

STORY = ["review", "approval", "opened", "review", "pushed", "review", "pushed", "merged"]


async def allow_commands(team):
    """Approve each command that the agent asks about, and nothing else."""
    allowed = set()
    while True:
        for post in await team.notices("approval"):
            if post.id not in allowed and "pull request" not in post.content:
                allowed.add(post.id)
                await team.me.react(post)
        await asyncio.sleep(0.2)


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("team", "forge"), [("Codex", "gitea"), ("Claude", "github")], indirect=True
)
async def test_from_a_mention_to_a_merge(team, forge):
    def commits(*arguments):
        return team.shell(commit_command(*arguments))

    async def story():
        posts = [p for p in await team.posts() if notice_reason(p) in STORY]
        return [p for p in posts if notice_reason(p) != "approval" or "pull request" in p.content]

    async def until(count):
        return (await eventually(lambda: _from(story(), count), 120))[0]

    pull_requests.connect(team, forge, poll_every=1)
    team.table["agents"]["builder"] |= {"workdir": "app", "worktrees": True}
    team.table["review"] = {"verify": "grep 500 fee.txt", "before_pull_request": True}
    team.script(
        {
            CORRECTNESS: says(verdict()),
            FIT: says(verdict()),
            "@@cap": [commits("fee.txt", "500", "Cap the fee"), OPEN, ["say", "Offered."]],
            "@@mend": [commits("test.txt", "ok", "Mend the test"), ["say", "Mended."]],
            "@@rename": [commits("name.txt", "CAP", "Name the cap"), ["say", "Renamed."]],
        }
    )
    await team.up()
    allowing = asyncio.create_task(allow_commands(team))

    request = await team.ask("Cap the fee @@cap", "builder")
    await team.me.react(await until(2))
    await until(3)
    (pull,) = forge.pulls()
    forge.fail_check(pull["commit"], "tests", "FAILED test_fee @@mend\n")
    await until(5)
    forge.review(pull["number"], "Nearly.", lines=[("fee.txt", 1, "Name it @@rename")])
    await until(7)
    await eventually(lambda: len(forge.comments(pull["number"])) == 3)
    forge.merge(pull["number"])
    await until(8)
    await eventually(lambda: not list((team.folder / "worktrees").glob("[!.]*")))
    allowing.cancel()

    assert [notice_reason(post) for post in await story()] == STORY
    assert [forge.file("main", name) for name in ("fee.txt", "test.txt", "name.txt")] == [
        "500\n",
        "ok\n",
        "CAP\n",
    ]
    reply = forge.comments(pull["number"])[-1]
    assert (reply["author"], reply["path"], "> Renamed." in reply["body"]) == (
        forge.bot,
        "fee.txt",
        True,
    )
    posts = await team.posts()
    assert all(request.id in post.values("e") for post in posts)
    assert sum(bool(marks(post, "wake")) for post in posts) == 2
    last_call = str([call for call in team.main_calls if "@@rename" in str(call)][-1])
    assert all(word in last_call for word in ("Offered.", "Mend the test"))
    assert forge.token not in str(team.model_calls) + team.log + str(posts)


async def _from(posts, number):
    return (await posts)[number - 1 :]
