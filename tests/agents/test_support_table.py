"""The manual's table of agents, against what each one does when the runner starts it."""

import json
import re
from dataclasses import replace

from beekeep.common.budgets import Tally
from beekeep.common.redaction import Redactor
from beekeep.proxy.running import Handlers
from beekeep.runner import launcher
from beekeep.runner.session import open_session
from tests.support.mock_model import offered_tools
from tests.support.tools import ROOT

ASKS = re.compile(r"question|ask_user|request_user_input", re.IGNORECASE)
SWITCHED_OFF = re.compile(r"spawn_agent|delegate|^task$|manage_ext|Workflow|Cron|RemoteTrigger")
WAKES = re.compile(r"run_in_background|ScheduleWakeup|create_goal")


def column_of(agent):
    """Return each cell up to its first comma, after which a remark may follow."""
    section = (
        (ROOT / "docs/reference/agents.md").read_text().partition("## What each agent supports")[2]
    )
    lines = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0].splitlines()
    head, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return {row[0]: row[head.index(agent)].partition(",")[0].strip("`") for row in rows}


async def test_the_table_says_what_the_agent_does(team):
    await team.prepare()
    roster = team.roster()
    agent = roster.agents["lead"]
    plan = launcher.plan_for(roster, agent, "", Redactor([]), team.env)

    async with open_session(replace(plan, background=True)) as session:
        acp, turn = session.acp, session.new_turn(agent.limits, Tally())
        await session.prompt(turn, "@@text", Handlers())
        has_commands = await acp.has_command("init") or await acp.has_command("status")

    tools = list(offered_tools(team.main_calls[0]["body"]))
    facts = {
        "Reports tokens": turn.spend.tokens,
        "Reports cost": turn.spend.cost,
        "Sees images": acp.takes_images,
        "Takes a message into a running turn": acp.can_steer,
        "Has slash commands": has_commands,
        "Offers a choice for `!model`": acp.choices("model"),
        "Asks questions": any(ASKS.search(name) for _, name, _ in tools),
        "Works in the background": WAKES.search(json.dumps(tools)),
    }
    seen = {"Version tested": acp.version.split()[-1], "Mode that asks": acp.current["mode"]}
    seen |= {row: "yes" if fact else "no" for row, fact in facts.items()}
    assert column_of(team.label) == seen
    assert [name for _, name, _ in tools if SWITCHED_OFF.search(name)] == []
