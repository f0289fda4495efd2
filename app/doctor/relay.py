"""Checks on the relay: its clock, and each identity's login, channels and records."""

from email.utils import parsedate_to_datetime

import anyio

from ...chat.addressing import admitted
from ...chat.marks import marks_of
from ...common import clock
from ...common.checks import Check, Result
from ...common.errors import OperatorError
from ...relay import directory, history
from ...relay.channels import Channel, discover, find_channel
from ...relay.detection import FETCH_ERRORS, Relay
from ...relay.errors import LoginRefused, Refused, RelayError
from ...relay.events import MESSAGE_KINDS, Kind
from ...relay.link import Link, open_link
from ...relay.wire import Identity
from ...roster.loading import Agent, Roster
from .. import post_and_wait
from ..features import used_by
from ..startup import self_command
from . import desktop, standing

_SKEW_S = 30  # Buzz refuses a login that is a minute out
_ROUND_TRIP = "@{name} this is `beekeep doctor`. Please answer with one word."


async def check_clock(relay: Relay) -> Result:
    check, fix = Check("clock"), "sudo timedatectl set-ntp true"
    try:
        response = await relay.ask_for_document()
        date = response.headers["date"] if response else ""
        skew = clock.now() - parsedate_to_datetime(date).timestamp()
    except (*FETCH_ERRORS, LookupError, ValueError):
        if relay.is_local:
            return check.ok("the relay runs on this machine's clock")
        return check.warn("the relay does not tell its time", fix="timedatectl   # check it by eye")
    if abs(skew) > _SKEW_S:
        return check.fail(
            f"it is {abs(skew):.0f} s {'ahead of' if skew > 0 else 'behind'} the relay's", fix=fix
        )
    return check.ok(f"within {_SKEW_S} s of the relay's")


async def check_identity(
    roster: Roster, relay: Relay, identity: Identity, agent: Agent | None
) -> list[Result]:
    """Check an agent or, given none, the service."""
    login, pubkey = Check("relay login", identity.name), identity.key.pubkey
    try:
        async with open_link(relay, identity) as link:
            channels = [
                c
                for c in (await discover(link, roster.channels)).values()
                if await _may_read(link, c)
            ]
            results = [
                login.ok(f"{relay.url} ({link.dialect.name})"),
                _check_channels(roster, link, channels, agent),
            ]
            if agent:
                results.append(await _check_name(roster, link, channels, agent))
            if link.dialect.name == "buzz":
                results += await standing.check_may_post(link)
                results += await standing.check_quota(relay, identity)
                if agent:
                    results.append(await desktop.check_owner_record(roster, link, agent))
                    results.append(await desktop.check_roles(link, channels))
            return results
    except LoginRefused as error:
        if Refused(str(error)).is_ban:
            return [standing.banned(identity)]
        if "member" in str(error):
            fix = f"buzz-admin add-member --pubkey {pubkey}   # on the relay's host"
            return [Check("relay membership", identity.name).fail(str(error), fix=fix)]
        fix = "timedatectl   # and see that `relay` is the relay's own name for itself"
        return [login.fail(str(error), fix=fix)]
    except RelayError as error:
        probe = f"curl -H 'Accept: application/nostr+json' {relay.http_url}"
        fix = (
            f"{probe}   # and check `relay`" if roster.file.relay else f"{self_command(roster)} up"
        )
        return [login.fail(f"cannot reach {relay.url}: {error}", fix=fix)]


async def check_round_trip(roster: Roster, speaker: Identity, agent: Agent, channel: str) -> Result:
    check, command = Check("round trip", agent.name), self_command(roster)
    message = post_and_wait.Message(channel, _ROUND_TRIP.format(name=agent.name))
    began = anyio.current_time()
    try:
        question, exchange = await post_and_wait.converse(
            roster, speaker, message, 2 * agent.limits.start_timeout
        )
    except OperatorError as error:
        return check.fail(error.problem, fix=error.remedy)
    endings = [
        marks for e in exchange.events if question.id in (marks := marks_of(e, roster.team)).closes
    ]
    if endings and not endings[0].notice:
        return check.ok(f"answered in {anyio.current_time() - began:.1f} s")
    detail = f"it ended in a `{endings[0].notice}` notice" if endings else "no answer came"
    return check.fail(detail, fix=f"{command} status; {command} why {question.id[:12]}")


async def _may_read(link: Link, channel: Channel) -> bool:
    try:
        await history.read(link, channel.id, {"kinds": MESSAGE_KINDS, "limit": 1})
    except Refused:
        return False
    return True


def _check_channels(
    roster: Roster, link: Link, channels: list[Channel], agent: Agent | None
) -> Result:
    check, pubkey = Check("channels", link.identity.name), link.identity.key.pubkey
    fix = {
        "buzz": f"buzz channels add-member --channel CHANNEL_ID --pubkey {pubkey} --role bot",
        "nip29": f"have the group's admin add {pubkey}",
        "bare": f"name the channel under [channels] in {roster.path}",
    }[link.dialect.name]
    shut_out = [name for name, id_ in roster.channels.items() if not find_channel(channels, id_)]
    wanted = roster.file.watchdog.channel
    if agent is None and not find_channel(channels, wanted):
        return check.fail(
            f"it is not in {wanted!r}, so the watchdog cannot call the owners", fix=fix
        )
    for feature in used_by(roster):
        for wanted, purpose in feature.required_channels(roster, agent):
            if not find_channel(channels, wanted):
                return check.fail(f"it is not in {wanted!r}, {purpose}", fix=fix)
    if agent and (shut_out or not channels):
        return check.fail(f"it is not in {', '.join(shut_out) or 'any channel'}", fix=fix)
    return check.ok(", ".join(sorted(c.name for c in channels if not c.direct)) or "only DMs")


async def _check_name(roster: Roster, link: Link, channels: list[Channel], agent: Agent) -> Result:
    check, name = Check("name offered", agent.name), agent.table.display_name or agent.name
    republish = f"{self_command(roster)} run {agent.name}   # or restart its unit"
    profile = await _fields(link, Kind.PROFILE)
    if profile.get("display_name") != name:
        if link.dialect.name == "nip29":
            fix = "publish its profile on a relay that your clients read"
            return check.warn("this relay has no profile for it, so clients show its key", fix=fix)
        return check.fail(f"the relay has no profile that names it {name}", fix=republish)
    if link.dialect.name != "buzz":
        return check.ok("its profile is published")
    entry, allowed = (
        await _fields(link, Kind.AGENT_RECORD),
        admitted(agent.table.respond_to, roster.team),
    )
    in_all = entry.get("channel_ids") == sorted(c.id for c in channels if not c.direct)
    if not in_all or entry.get("respond_to_allowlist") != sorted(allowed or ()):
        return check.fail("its directory entry is missing or out of date", fix=republish)
    return check.ok("its profile and directory entry are published")


async def _fields(link: Link, kind: Kind) -> dict[str, object]:
    try:
        return directory.fields_of(await directory.own_record(link, kind))
    except Refused:
        return {}
