"""Checks that every build of Buzz Desktop offers an agent's name."""

from collections.abc import Mapping

from ...common.checks import Check, Result
from ...relay import directory, owner_record
from ...relay.channels import Channel
from ...relay.events import Kind
from ...relay.link import Link
from ...roster.loading import Agent, Roster
from ..desktop_listing import bot_role_command, listing_of
from ..startup import self_command

_FLAWS: Mapping[owner_record.Flaw, str] = {
    "malformed": "is malformed, so Desktop offers the name to nobody",
    "people": "does not list the people who may ask it now",
    "name": "gives it another name",
}


async def check_owner_record(roster: Roster, link: Link, agent: Agent) -> Result:
    check, command = Check("owner's record", agent.name), self_command(roster)
    attest = f"{command} agent attest {agent.name} --key-file OWNERS_KEY_FILE"
    if not (tag := link.identity.attestation):
        return check.warn("nobody has attested it, so some Desktop builds hide it", fix=attest)
    listing = listing_of(roster, agent)
    flaw = owner_record.flaw_of(await owner_record.find(link, tag[1], listing.agent), listing)
    if flaw == "missing":
        detail = "its owner has published no kind 30177, so some Desktop builds hide it"
        return check.warn(detail, fix=attest)
    if flaw:
        return check.fail(f"its owner's kind 30177 {_FLAWS[flaw]}", fix=attest)
    profile = await directory.own_record(link, Kind.PROFILE)
    if not profile or profile.values("auth") != [tag[1]]:
        detail = "its profile does not name its owner yet, so Desktop ignores the owner's record"
        return check.warn(detail, fix=f"{command} reload   # or start the team")
    return check.ok("it is published, and matches the roster")


async def check_roles(link: Link, channels: list[Channel]) -> Result:
    check, me = Check("bot role", link.identity.name), link.identity.key.pubkey
    roles = await owner_record.other_roles(link, me, channels)
    if not roles:
        return check.ok("no channel gives it another role")
    where = ", ".join(sorted(f"`{role}` in {channel.name}" for channel, role in roles.items()))
    commands = "; ".join(bot_role_command(channel, me) for channel in roles)
    return check.warn(
        f"it is {where}, and Desktop offers only a `bot`",
        fix=f"{commands}   # as the channel's owner or admin",
    )
