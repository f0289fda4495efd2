"""The way of a request, from a mention on the relay to the post that ends it.

    relay ─▶ receive ─▶ ledger: requests ─▶ take_turn ─▶ ledger: outbox ─▶ deliver ─▶ relay
             intake/                        turns/                         posts/

Each step commits its result, and that commit wakes the next step. No step calls another, so after
a crash each carries on from the ledger.
"""

from collections.abc import Callable
from typing import NoReturn

from ..chat.threads import Thread
from ..common import clock
from ..common.logs import log
from ..relay.link import Link
from .feature_hooks import Features
from .intake.listener import Listener, ListenerEvents
from .posts.delivery import Delivery
from .runtime import AgentRuntime
from .turns import admission, turn_end
from .turns.prompted_turn import PromptedTurn
from .turns.session_pool import SessionPool


async def receive(
    runtime: AgentRuntime, link: Link, first_start: int, events: ListenerEvents
) -> NoReturn:
    """1. Read the agent's channels, decide on each message, and store those that are requests."""
    await Listener(runtime, link, first_start, events).run()


async def take_turn(
    runtime: AgentRuntime,
    features: Features,
    sessions: SessionPool,
    thread: Thread,
    on_start: Callable[[PromptedTurn], None],
) -> None:
    """2. Answer a thread's waiting requests. turns/dispatcher.py decides when."""
    ledger, author = runtime.ledger, runtime.author

    # Check budgets, loops and pauses. A request that may not have a turn gets a notice here.
    admitted = await ledger.write(admission.admit, author, runtime.agent, thread, clock.now())
    if admitted is None:
        return
    fields = {"agent": runtime.name, "turn": admitted.charge.turn}
    log.info("turn.started", **fields, requests=len(admitted.batch), event_id=admitted.batch[-1].id)

    # Prompt the agent. Meanwhile it may call tools/ and ask for approvals/.
    on_start(turn := PromptedTurn(runtime, features, sessions, admitted))
    report = await turn.run()

    # Store the outcome, the spend and the answer in one commit.
    await ledger.write(turn_end.settle, admitted, report, clock.now())
    log.info("turn.ended", **fields, outcome=str(report.ending.outcome), spent=str(report.spend))
    await turn.clean_up(report)


async def deliver(runtime: AgentRuntime) -> NoReturn:
    """3. Send each stored post until the relay has it."""
    await Delivery(runtime.ledger, runtime.connection).run()
