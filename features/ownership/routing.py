"""Passes a new request from a repository's lead to the owner of the code, with no model."""

from ...bridge.posts.replier import Replier
from ...bridge.runtime import AgentRuntime
from ...chat.addressing import Verdict, admitted
from ...chat.markup import code
from ...chat.mentions import named_in, without_mentions
from ...common.errors import OperatorError
from ...common.logs import log
from ...common.text import one_line
from ...ledger.requests import Request
from ...owners import ROOT
from . import lookup


async def forwarding(runtime: AgentRuntime, request: Request, replier: Replier) -> str | None:
    """Return the lead's whole answer, if the request clearly belongs to another owner."""
    message, team = request.event, replier.author.team
    is_mention = request.verdict is Verdict.MENTIONED
    if ROOT not in runtime.agent.table.owns or not is_mention or team.is_ours(message.pubkey):
        return None
    named = named_in(message, team, replier.author.dialect)
    text = without_mentions(message.content, team)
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
        allowed, members = admitted(owner.respond_to or "people", team), replier.members
        may_ask = allowed is None or {message.pubkey, runtime.pubkey} <= allowed
        if may_ask and (members is None or owner.pubkey in members):
            where = route.files[0].path if route.zone == ROOT else route.zone
            sure = "" if route.zone == ROOT else f" ({route.confidence:.0%} sure)"
            why = code(one_line(route.reason, 300))
            where = code(one_line(where, 200))
            return f"@{owner.name} this is yours. It is about {where}{sure}: {why}"
    return None
