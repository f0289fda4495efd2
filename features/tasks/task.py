"""Runs a task: one prompt to one agent, outside the chat and within a budget."""

import secrets
from dataclasses import dataclass, replace
from typing import Any, Literal

import anyio
from pydantic import BaseModel

from ... import prompts
from ...common import clock
from ...common.errors import ConfigError, OperatorError
from ...common.limits import PARSERS
from ...common.spend import Spend
from ...kube import fitness, objects
from ...ledger import jobs, turns
from ...ledger.jobs import Stored
from ...roster.loading import Agent, Roster
from ...runner import launcher
from ...runner.worker_factory import WorkerFactory
from ...runner.worker_session import OverBudget

MAX_GOAL_CHARS = 100_000
GAVE_UP = "FAILED"
"""The prompt tells the agent to begin its answer with this word if it cannot do the task."""

_POD_START_S = 600  # for Kubernetes to schedule the pod and pull its image


@dataclass(frozen=True)
class TaskSpec:
    """A task as the command line gives it."""

    agent: str
    goal: str
    budgets: dict[str, str]
    """Unparsed values, by measure: `time`, `cost`, `tokens` or `tool_calls`."""
    allow: bool


class Task(BaseModel):
    """A task and its result, as stored in the ledger and printed by `--json`."""

    id: str
    agent: str
    goal: str
    started_at: float
    state: Literal["unfinished", "succeeded", "failed", "over budget"] = "unfinished"
    result: str = ""
    spend: Spend = Spend()


async def run(factory: WorkerFactory, agent: Agent, goal: str) -> Task:
    """Run the task. It is stored before it starts, so that a crash leaves it as "unfinished"."""
    task = Task(
        id=secrets.token_hex(6), agent=agent.name, goal=factory.redact(goal), started_at=clock.now()
    )
    await _store(factory, task)
    task.state, task.result = "failed", "It was interrupted."
    persona = agent.persona or prompts.text("personas/default")
    try:
        prompt = prompts.render("task", persona=persona, goal=goal, gave_up=GAVE_UP)
        with factory.working_on(task.id):
            async with factory.worker(agent).session(agent.workdir) as ask:
                reply = await ask(prompt)
        task.result = reply.text or reply.problem or "It said nothing."
        gave_up = reply.text.lstrip("*#` ").startswith(GAVE_UP)
        if reply.text and not (reply.problem or reply.is_cut_off or gave_up):
            task.state = "succeeded"
    except OperatorError as error:
        task.state = "over budget" if isinstance(error, OverBudget) else "failed"
        task.result = error.problem
    finally:
        with anyio.CancelScope(shield=True):
            tally_key = (factory.roster.pubkey_of(agent), factory.thread, clock.now())
            task.spend = (await factory.ledger.read(turns.tally, *tally_key)).thread
            await _store(factory, task)
    return task


async def _store(factory: WorkerFactory, task: Task) -> None:
    stored = Stored("task", task.model_dump_json())
    await factory.ledger.write(jobs.store_result, f"task-{task.id}", stored, clock.now())


def agent_with_budgets(roster: Roster, spec: TaskSpec) -> Agent:
    """Check the spec, and return its agent with the task's budgets in place of a thread's."""
    if not spec.goal.strip() or len(spec.goal) > MAX_GOAL_CHARS:
        raise ConfigError(
            "The goal is empty or too long", remedy=f"Write 1 to {MAX_GOAL_CHARS:,} characters"
        )
    (agent,) = roster.select([spec.agent])
    limits: dict[str, Any] = {}
    for name, value in spec.budgets.items():
        try:
            limits[f"thread_{name}"] = PARSERS[f"thread_{name}"](value)
        except ValueError as error:
            raise ConfigError(f"--{name.replace('_', '-')} is wrong", remedy=str(error)) from None
    limits["turn_timeout"] = max(agent.limits.turn_timeout, limits.get("thread_time") or 0)
    return replace(agent, limits=replace(agent.limits, **limits))


def kubernetes_job(roster: Roster, spec: TaskSpec, image: str) -> object:
    """Return a Kubernetes Job that runs this task with `beekeep task`."""
    fitness.check(roster, image)
    agent, goal = agent_with_budgets(roster, spec), launcher.redactor_of(roster)(spec.goal)
    options = [f"--{name.replace('_', '-')}={value}" for name, value in spec.budgets.items()]
    arguments = ["task", "--json", *options, *(["--allow"] * spec.allow), "--", agent.name, goal]
    seconds = agent.limits.turn_timeout + agent.limits.start_timeout + _POD_START_S
    return objects.job(roster, image, agent, arguments, seconds)
