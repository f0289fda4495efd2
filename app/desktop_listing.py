"""Has Buzz Desktop offer an agent's name, by acting on the relay as the agent's owner."""

from contextlib import suppress
from dataclasses import dataclass, field

from ..chat.addressing import admitted
from ..relay import owner_record
from ..relay.channels import Channel, discover
from ..relay.detection import Relay
from ..relay.errors import Refused, RelayError
from ..relay.keys import SecretKey
from ..relay.link import Link, open_link
from ..relay.wire import Identity
from ..roster.loading import Agent, Roster


@dataclass
class Outcome:
    is_published: bool = False
    made_bot: list[Channel] = field(default_factory=list)
    not_bot: dict[Channel, str] = field(default_factory=dict)
    """Why the role stayed as it was."""
    problem: str | None = None
    """What stopped the work part-way."""


def listing_of(roster: Roster, agent: Agent) -> owner_record.Listing:
    allowed = admitted(agent.table.respond_to, roster.team)
    return owner_record.Listing(
        roster.pubkey_of(agent),
        agent.table.display_name or agent.name,
        agent.limits.sessions,
        None if allowed is None else frozenset(allowed),
    )


def bot_role_command(channel: Channel, pubkey: str) -> str:
    return f"buzz channels add-member --channel {channel.id} --pubkey {pubkey} --role bot"


async def has_record(roster: Roster, agent: Agent) -> bool:
    """Desktop publishes a record for each agent that it manages. False if there is no telling."""
    identity, relay = agent.slot.identity(), Relay(roster.relay_url, roster.file.relay_dialect)
    if tag := identity.attestation:
        with suppress(RelayError):
            async with open_link(relay, identity) as link:
                return await owner_record.find(link, tag[1], identity.key.pubkey) is not None
    return False


async def publish(roster: Roster, agent: Agent, owner: SecretKey) -> Outcome:
    """Publish the owner's record and set the `bot` role. Only a Buzz relay has either."""
    outcome = Outcome()
    if not roster.file.relay:
        return outcome
    listing, relay = listing_of(roster, agent), Relay(roster.relay_url, roster.file.relay_dialect)
    try:
        async with open_link(relay, Identity("owner", owner)) as link:
            if link.dialect.name == "buzz":
                await owner_record.publish(link, listing)
                outcome.is_published = True
                await _set_roles(link, listing.agent, outcome)
    except RelayError as error:
        outcome.problem = str(error)
    return outcome


async def _set_roles(link: Link, agent: str, outcome: Outcome) -> None:
    channels = (await discover(link, {})).values()
    for channel, role in (await owner_record.other_roles(link, agent, channels)).items():
        if role != "member":
            outcome.not_bot[channel] = f"somebody chose the role `{role}` for it"
            continue
        try:
            await owner_record.make_bot(link, agent, channel)
        except Refused as refusal:
            outcome.not_bot[channel] = str(refusal)
        else:
            outcome.made_bot.append(channel)
