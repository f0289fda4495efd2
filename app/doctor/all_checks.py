"""Runs every check, and hands over each result as it comes."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from ...common.checks import Check, Result
from ...common.errors import OperatorError
from ...proxy.process import CannotStart
from ...relay.detection import Relay
from ...roster.loading import Roster
from ...systemd.manager import Manager
from ..features import used_by
from ..startup import self_command
from . import host
from .agent import check_agent
from .agent_sandbox import check_own_sandbox
from .git import check_git
from .network import check_network
from .relay import check_clock, check_identity, check_round_trip


async def examine(
    roster: Roster,
    ask_model: bool,
    round_trip: str | None,
    show: Callable[[Iterable[Result]], None],
) -> None:
    relay, manager = (
        Relay(roster.relay_url, roster.file.relay_dialect),
        Manager.find(roster.environment),
    )
    features = used_by(roster)
    show(host.check_files(roster))
    if roster.file.database:
        show([await host.check_database(roster)])
    show([await check_clock(relay)])
    for agent in (*roster.select([]), None):
        slot = agent.slot if agent else roster.service
        try:
            show(await check_identity(roster, relay, slot.identity(), agent))
            if agent:
                show([host.check_sandbox(roster, agent)])
                parent_env = host.service_environment(roster, agent, manager)
                show(host.check_path(roster, agent, parent_env))
                show(check_network(agent.name, parent_env))
                show(await check_agent(roster, agent, parent_env, ask_model=ask_model))
                # Whatever keeps the agent from being launched has just been reported.
                with suppress(OperatorError, CannotStart, OSError):
                    show(await check_own_sandbox(roster, agent, parent_env))
                show(await check_git(roster, agent, parent_env))
                for feature in features:
                    show(await feature.checks(roster, agent))
            if agent and round_trip:
                show([await check_round_trip(roster, roster.service.identity(), agent, round_trip)])
        except OperatorError as error:
            fix = f"{error.remedy}; then {self_command(roster)} check"
            show([Check("set-up", slot.name).fail(error.problem, fix=fix)])
    for feature in features:
        show(await feature.checks(roster, None))
    show(host.check_units(roster, manager))
