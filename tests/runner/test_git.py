"""An agent's commits, and the fetch before a worktree, with real git."""

import json
import subprocess

import pytest

from beekeep.runner import launcher
from beekeep.runner.worktrees import Worktree
from tests.support.repositories import git
from tests.support.tools import clean_env

ADA = "[user]\nname = Ada\nemail = ada@example.com\n"
COMMIT = "git commit -q --allow-empty -m Work && git log -1 --format='%an <%ae>'"


@pytest.fixture
def repository(tmp_path):
    git(tmp_path, "init", "work")
    git(tmp_path / "work", "commit", "--allow-empty", "-m", "Begin")
    return tmp_path / "work"


async def as_the_agent(world, script, **settings):
    world.puppet(settings={"home": "bee", **settings})
    await world.prepare()
    roster, command = world.roster(), ["sh", "-c", script]
    launch = launcher.launch_of(
        roster, roster.agents["scout"], clean_env(world.home), command=command
    )
    done = subprocess.run(command, env=launch.env, cwd=launch.cwd, capture_output=True, text=True)
    return (done.stdout + done.stderr).strip()


@pytest.mark.parametrize(
    ("files", "env", "author"),
    [
        ({"home/.gitconfig": ADA}, {}, "Ada <ada@example.com>"),
        ({}, {}, "scout <scout@beekeep.invalid>"),
        (
            {"home/.gitconfig": '[includeIf "gitdir:work/"]\npath = job', "home/job": ADA},
            {},
            "Ada <ada@example.com>",
        ),
        (
            {"home/.gitconfig": ADA, "bee/.gitconfig": "[user]\nname = Bee"},
            {},
            "Bee <ada@example.com>",
        ),
        (
            {"home/.gitconfig": ADA, "bee/.config/git/config": "[user]\nemail = bee@example.com"},
            {},
            "Ada <bee@example.com>",
        ),
        (
            {"home/.gitconfig": ADA, "work/.git/config": "[user]\nname = Repo"},
            {},
            "Repo <ada@example.com>",
        ),
        (
            {"home/.gitconfig": ADA},
            {"GIT_AUTHOR_NAME": "Roster", "EMAIL": "roster@example.com"},
            "Roster <roster@example.com>",
        ),
    ],
)
async def test_an_agent_with_a_home_commits_and_the_nearest_identity_wins(
    world, repository, files, env, author
):
    for name, text in files.items():
        (world.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (world.folder / name).write_text(text + "\n")

    assert await as_the_agent(world, COMMIT, env=env) == author


async def test_nothing_but_the_identity_is_handed_over(world, repository):
    (world.home / ".gitconfig").write_text(ADA + "signingkey = K\n[credential]\nhelper = store\n")

    listed = await as_the_agent(world, "git config --global --list")

    assert listed.splitlines() == ["user.name=Ada", "user.email=ada@example.com"]


async def test_a_home_that_links_to_the_users_settings_does_not_change_them(world, repository):
    (world.home / ".config").mkdir()
    (world.folder / "bee").mkdir()
    (world.folder / "bee/.config").symlink_to(world.home / ".config")

    await as_the_agent(world, ":")

    assert list((world.home / ".config").iterdir()) == []


async def test_a_worktree_says_that_its_fetch_failed_and_doctor_finds_it(world, repository):
    git(repository, "remote", "add", "origin", world.folder / "origin")
    world.puppet(settings={"worktrees": True})
    await world.prepare()
    roster = world.roster()

    async def findings(name):
        tree = Worktree(roster, roster.agents["scout"], repository, name)
        async with tree.in_use():
            done = await world.command("doctor", "--json", "--no-model")
        return tree.fetch_problem, {c["check"]: c for c in json.loads(done.stdout)["checks"]}

    problem, checks = await findings("first")
    assert "does not appear to be a git repository" in problem
    assert checks["git fetch"]["status"] == "fail"
    assert "ls-remote origin" in checks["git fetch"]["fix"]

    git(world.folder, "clone", "--bare", repository, "origin")
    problem, checks = await findings("second")
    assert (problem, checks["git fetch"]["status"]) == (None, "ok")


async def test_the_thread_is_told_once_that_the_fetch_failed(world, repository):
    git(repository, "remote", "add", "origin", world.folder / "origin")
    world.puppet(settings={"worktrees": True})
    await world.start()

    await world.ending(root := await world.ask())
    await world.answer(reply_to=root)

    (warning,) = await world.notices()
    assert "`git fetch` failed" in warning.content


async def test_doctor_says_when_an_agent_in_the_users_home_cannot_commit(world, repository):
    git(repository, "config", "user.useConfigOnly", "true")  # or git may guess from the host's name
    world.puppet()
    await world.prepare()

    without = await world.command("doctor", "--no-model")
    (world.home / ".gitconfig").write_text(ADA)
    mended = await world.command("doctor", "--no-model")

    assert "git config --global user.name" in without.stdout
    assert "git identity" not in mended.stdout
