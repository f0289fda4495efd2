"""Passes a new request from a repository's lead to the owner of the code, with no model."""

from ...bridge.runtime import AgentRuntime
from ...bridge.turns.admission import AdmittedTurn
from ...chat.addressing import Verdict, admitted
from ...chat.markup import code
from ...chat.mentions import named_in, without_mentions
from ...common.errors import OperatorError
from ...common.logs import log
from ...common.text import one_line
from . import lookup


async def forwarding(runtime: AgentRuntime, job: AdmittedTurn) -> str | None:
    """Return the lead's whole answer, if the request is clearly another's."""
    request, team = job.batch[0].event, runtime.roster.team
    is_new = job.is_all_of_its_thread and job.batch[0].verdict is Verdict.MENTIONED
    if lookup.ROOT not in runtime.agent.table.owns or not is_new or team.is_ours(request.pubkey):
        return None
    named, text = (
        named_in(request, team, job.replier.composer.dialect),
        without_mentions(request.content, team),
    )
    if sum(team.is_a("agent", key) for key in named) > 1 or not text.strip():
        return None
    try:
        route, name = await lookup.consult(
            runtime.roster,
            runtime.agent.workdir,
            lambda owned: owned.route(text),
            runtime.limits.start_timeout,
        )
    except OperatorError as error:
        log.warning("owners.unavailable", agent=runtime.name, problem=str(error))
        return None
    for owner in team.named([name] if name and name != runtime.name else []):
        allowed, members = admitted(owner.respond_to or "people", team), job.replier.members
        may_ask = allowed is None or {request.pubkey, runtime.pubkey} <= allowed
        if may_ask and (members is None or owner.pubkey in members):
            where = route.files[0].path if route.zone == lookup.ROOT else route.zone
            sure = "" if route.zone == lookup.ROOT else f" ({route.confidence:.0%} sure)"
            why = code(one_line(route.reason, 300))
            where = code(one_line(where, 200))
            return f"@{owner.name} this is yours. It is about {where}{sure}: {why}"
    return None
