"""`!model`: shows and changes the model that an agent uses in one thread."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ...chat.markup import code
from ...common.text import one_line
from ...ledger import models, sightings
from ...ledger.models import USUAL, Offer
from ...proxy.settings import choose
from ...roster.loading import Agent, Roster
from ..posts.replier import Replier

_BACK_TO_USUAL = ("default", "reset")
_LISTED = 60


def reply(
    db: Connection,
    roster: Roster,
    replier: Replier,
    agents: Sequence[Agent],
    wanted: str,
    now: float,
) -> str:
    """Carry it out, and return the reply. Of several agents, pick the one being talked to."""
    (message,), thread = replier.requests, replier.thread.key
    partner = sightings.partner(db, thread, message.pubkey)
    if len(agents) > 1:
        agents = [agent for agent in agents if roster.pubkey_of(agent) == partner]
    if not agents:
        return "ℹ️ Mention one agent with `!model`: each has its own models."
    name, pubkey = agents[0].name, roster.pubkey_of(agents[0])
    offer, wanted = models.offer(db, pubkey), one_line(wanted, 200)
    if offer and not offer.choices:
        return f"ℹ️ {name} offers no choice of model."
    if not wanted:
        return f"ℹ️ {_describe(name, offer, models.wanted(db, pubkey, thread))}"
    if wanted.casefold() in _BACK_TO_USUAL:
        models.choose(db, pubkey, thread, USUAL, now)
        return f"ℹ️ From its next turn in this thread, {name} uses its usual model."
    try:
        model = choose(offer.choices, "model", wanted) if offer else wanted
    except ValueError:
        in_use = _describe(name, offer, models.wanted(db, pubkey, thread))
        return f"⚠️ {name} has no model {code(wanted)}. {in_use}"
    models.choose(db, pubkey, thread, model, now)
    return f"ℹ️ From its next turn in this thread, {name} uses {code(model)}."


def _describe(name: str, offer: Offer | None, chosen: str | None) -> str:
    if offer is None:
        return f"{name}'s models are known once it has answered something."
    listed = ", ".join(code(one_line(model, 100)) for model in list(offer.choices)[:_LISTED])
    more = len(offer.choices) - _LISTED
    listed += f" and {more} more" if more > 0 else ""
    return (
        f"{name} uses {code(chosen or offer.usual)} in this thread. It offers {listed}. Say "
        "`!model NAME`, or `!model default` for its usual one."
    )
