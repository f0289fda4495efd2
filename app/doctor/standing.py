"""Checks on a key's standing with a Buzz relay: bans, timeouts and its quota."""

import json
import secrets
from dataclasses import replace
from datetime import UTC, datetime

from ...common.checks import Check, Result
from ...relay.detection import FETCH_ERRORS, Relay
from ...relay.errors import Refused, RelayError
from ...relay.events import Draft, Kind
from ...relay.link import Link, open_link
from ...relay.wire import Identity

_CLOSED_RELAY_NIP = 43


def banned(identity: Identity) -> Result:
    # Buzz gives an agent the same refusal when its owner is the one banned.
    who = "it, or the owner who attested it," if identity.attestation else "it"
    return Check("ban", identity.name).fail(
        f"{who} is banned from this community",
        fix=f"buzz moderation unban --pubkey {identity.key.pubkey}   # as a moderator",
    )


async def check_may_post(link: Link) -> list[Result]:
    """Only a write shows a timeout. A reaction to no event is one that the relay never stores."""
    key = link.identity.key
    try:
        await link.publish(Draft(Kind.REACTION, (("e", secrets.token_hex(32)),), "+").sign(key))
    except Refused as refusal:
        if refusal.is_ban:
            return [banned(link.identity)]
        if until := refusal.timed_out_until:
            end = datetime.fromtimestamp(until, UTC)
            detail = f"a moderator has timed it out, so it cannot post until {end:%F %R} UTC"
            fix = f"buzz moderation untimeout --pubkey {key.pubkey}   # as a moderator; or wait"
            return [Check("timeout", link.identity.name).fail(detail, fix=fix)]
    return []


async def check_quota(relay: Relay, identity: Identity) -> list[Result]:
    """A closed relay ignores the attestation of a key that it would let in without one."""
    if not identity.attestation or not await _is_closed(relay):
        return []
    try:
        async with open_link(relay, replace(identity, attestation=None)):
            pass
    except RelayError:
        return []
    detail = (
        "it is a member of this closed relay in its own right, so the relay records no owner "
        "and allows it 60 events a minute, not 120"
    )
    fix = (
        f"buzz-admin remove-member --pubkey {identity.key.pubkey}   "
        "# if its owner is a member and BUZZ_ALLOW_NIP_OA_AUTH is on; or leave `relay_quota` at 60"
    )
    return [Check("relay quota", identity.name).warn(detail, fix=fix)]


async def _is_closed(relay: Relay) -> bool:
    try:
        response = await relay.ask_for_document()
        return _CLOSED_RELAY_NIP in json.loads(response.body if response else "")["supported_nips"]
    except (*FETCH_ERRORS, ValueError, LookupError, TypeError):
        return False
