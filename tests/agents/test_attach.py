"""`beekeep attach` opens a thread's session in the agent's own terminal program."""

import json

from tests.agents.conftest import only
from tests.support.terminal import Terminal
from tests.support.tools import BEEKEEP, eventually


def as_if_used_before(team):
    """Answer the questions that each terminal program asks when it first runs."""
    claude = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": ["dummy"]},
        "projects": {str(team.work): {"hasTrustDialogAccepted": True}},
    }
    settings = {
        ".claude.json": claude,
        ".config/goose/config.yaml": {"GOOSE_TELEMETRY_ENABLED": False},
    }
    for name, content in settings.items():
        (team.home / name).parent.mkdir(parents=True, exist_ok=True)
        (team.home / name).write_text(json.dumps(content))


@only("Codex", "Claude", "goose")
async def test_a_person_takes_over_the_session_and_the_thread_goes_on_from_there(team):
    as_if_used_before(team)
    await team.up()
    await team.ending(question := await team.ask("@@text"))

    with Terminal([*BEEKEEP, "--roster", team.path, "attach", question.id], team.env) as terminal:
        await eventually(lambda: "Hello from the mock." in terminal.screen)
        await terminal.enter("@@by_hand and more", until=lambda: len(team.main_calls) > 1)
        await eventually(lambda: terminal.screen.count("mock.") > 1)
        later = await team.ask("@@recall", reply_to=question)
        await team.notice("attached")

        await terminal.enter("/exit", until=lambda: terminal.process.poll() is not None)

    assert (await team.ending(later)).content == "Seen: text,by_hand,recall"
