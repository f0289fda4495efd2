"""What counts as an agent's work, in real checkouts."""

import subprocess

import pytest

from beekeep.features.review import snapshots
from beekeep.features.review.checkouts import Patch, Repository, checked_out
from beekeep.runner.workers import CommandResult, Workspace
from tests.support.tools import clean_env

SETUP = "echo a > .env; echo a > made.lock; echo a >> fees/check.sh"


@pytest.fixture
def workspace(tmp_path):
    async def run(command, folder, at_most):
        env = clean_env(tmp_path / "home")
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        return CommandResult(done.returncode == 0, done.stdout, done.stderr)

    return Workspace(tmp_path / "yard", run)


async def shell(workspace, work, line):
    ran = await workspace.run(["sh", "-ec", line], work.path, 60)
    assert ran.ok, ran.how
    return ran.output


async def patch_of(workspace, repo, line, earlier=None):
    source = Repository.at(repo.root)
    async with checked_out(workspace, source, base := source.commit("HEAD"), earlier) as work:
        await shell(workspace, work, SETUP)
        await snapshots.begin(workspace, source, base, work)
        await shell(workspace, work, line)
        return await snapshots.take(workspace, source, base, work)


def touched(diff):
    return [line.split(b" b/")[-1].decode() for line in diff.splitlines() if line[:5] == b"diff "]


async def test_what_the_setup_wrote_and_what_the_clone_ignores_are_nobodys_work(
    workspace, repo, tmp_path
):
    repo.write({".git/info/exclude": "notes\n", "../ignore": "*.swp\n"})
    repo.git("config", "core.excludesFile", tmp_path / "ignore")

    assert await patch_of(workspace, repo, "touch notes a.swp a.log; rm made.lock") == b""


async def test_a_second_attempt_adds_to_the_first(workspace, repo):
    first = await patch_of(workspace, repo, "touch 'a*' b; rm fees/late.py")

    second = await patch_of(workspace, repo, "rm b; echo b >> made.lock", Patch(diff=first))

    assert touched(second) == ["a*", "fees/late.py", "made.lock"]


async def test_a_patch_is_laid_over_a_checkout_that_was_set_up_in_the_same_way(workspace, repo):
    edits = (
        "echo b | tee -a made.lock >> fees/check.sh; chmod +x made.lock; rm -r zz; ln -s fees zz;"
        "rm fees/late.py; mkdir fees/late.py; touch fees/late.py/inner 'é \"x'"
    )
    look = "find . -name .git -prune -o -printf '%p %M\\n' | sort; cat made.lock fees/check.sh"
    diff, source = await patch_of(workspace, repo, edits), Repository.at(repo.root)
    base = source.commit("HEAD")

    async with (
        checked_out(workspace, source, base) as by_hand,
        checked_out(workspace, source, base) as work,
    ):
        await shell(workspace, by_hand, f"{SETUP}; {edits}")
        await shell(workspace, work, SETUP)
        await snapshots.apply_whole_files(workspace, work, diff)

        assert await shell(workspace, work, look) == await shell(workspace, by_hand, look)
