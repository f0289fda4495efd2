"""One bounded run of an agent outside the chat, recorded from its start."""

import secrets
import time
from typing import Literal

import anyio
from pydantic import BaseModel

from ... import prompts
from ...common.errors import OperatorError
from ...common.spend import Spend
from ...ledger import jobs, turns
from ...ledger.jobs import Stored
from ...roster.loading import Agent
from ...runner.worker_factory import WorkerFactory
from ...runner.worker_session import OverBudget

MAX_GOAL_CHARS = 100_000
GAVE_UP = "FAILED"


class Task(BaseModel):
    id: str
    agent: str
    goal: str
    started_at: float
    state: Literal["unfinished", "succeeded", "failed", "over budget"] = "unfinished"
    result: str = ""
    spend: Spend = Spend()


async def run(factory: WorkerFactory, agent: Agent, goal: str) -> Task:
    task = Task(
        id=secrets.token_hex(6), agent=agent.name, goal=factory.redact(goal), started_at=time.time()
    )
    await _record(factory, task)
    task.state, task.result = "failed", "It was interrupted."
    persona = agent.persona or prompts.text("personas/default")
    try:
        async with factory.worker(agent).session(agent.workdir) as ask:
            reply = await ask(prompts.render("task", persona=persona, goal=goal, gave_up=GAVE_UP))
        task.result = reply.text or reply.problem or "It said nothing."
        gave_up = reply.text.lstrip("*#` ").startswith(GAVE_UP)
        if reply.text and not (reply.problem or reply.is_cut_off or gave_up):
            task.state = "succeeded"
    except OperatorError as error:
        task.state = "over budget" if isinstance(error, OverBudget) else "failed"
        task.result = error.problem
    finally:
        with anyio.CancelScope(shield=True):
            place = (factory.roster.pubkey_of(agent), factory.thread, time.time())
            task.spend = (await factory.ledger.read(turns.tally, *place)).thread
            await _record(factory, task)
    return task


async def _record(factory: WorkerFactory, task: Task) -> None:
    stored = Stored("task", task.model_dump_json())
    await factory.ledger.write(jobs.store_result, f"task-{task.id}", stored, time.time())
