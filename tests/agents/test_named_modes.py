"""Real agents in a mode that the roster names, in which they ask less."""

import subprocess

from tests.agents.conftest import only
from tests.support.world import notice_reason


@only("Claude", "Codex", "goose", "Gemini")
async def test_a_denied_command_that_a_named_mode_lets_run_stops_the_turn(team):
    modes = {"Claude": "acceptEdits", "Codex": "workspace-write", "goose": "auto", "Gemini": "yolo"}
    (team.work / "sub").mkdir()
    team.lead |= {"deny_commands": ["rm -r"], "mode": modes[team.label]}
    team.script({"@@tidy": [["shell", "rm -r sub"], ["shell", "echo {n} >> log.txt"]]})
    await team.up()

    ending = await team.answer("@@tidy")
    await team.assert_no_more_model_calls()

    assert (notice_reason(ending), "`rm -r sub`" in ending.content) == ("failed", True)
    assert len(team.main_calls) <= 3


@only("Codex")
async def test_codex_commits_in_a_threads_worktree_without_leaving_its_sandbox(team):
    def git(*arguments):
        command = ["git", "-C", team.work, *arguments]
        return subprocess.run(command, env=team.env, check=True, capture_output=True, text=True)

    (team.home / ".gitconfig").write_text("[user]\nname = me\nemail = me@example.com\n")
    git("init")
    git("commit", "--allow-empty", "--message", "First")
    team.lead |= {"worktrees": True, "mode": "workspace-write"}
    commit = "echo clover > honey.txt && git add honey.txt && git commit -m Honey"
    team.script({"@@commit": [["shell", commit], ["say", "Committed."]]})
    await team.up()

    assert (await team.answer("@@commit")).content == "Committed."

    assert "Honey" in git("log", "--all", "--format=%s").stdout.splitlines()
