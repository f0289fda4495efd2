"""The records that make clients offer an agent's name: its profile and its directory entry."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ..common import clock
from .channels import Channel
from .events import Draft, Event, Kind, compact
from .link import Link


async def own_record(link: Link, kind: Kind) -> Event | None:
    me = link.identity.key.pubkey
    records = await link.query({"kinds": [kind], "authors": [me], "limit": 1})
    return next((r for r in reversed(records) if (r.kind, r.pubkey) == (kind, me)), None)


def fields_of(record: Event | None) -> dict[str, Any]:
    try:
        fields = json.loads(record.content) if record else None
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


async def publish_profile(link: Link, display_name: str, about: str) -> None:
    fields = {"name": link.identity.name, "display_name": display_name, "bot": True}
    await _merge(link, Kind.PROFILE, {**fields, "about": about} if about else fields)


async def publish_listing(
    link: Link, display_name: str, channels: Iterable[Channel], allowed: Iterable[str] | None
) -> None:
    """Tell Buzz's clients who may mention this agent, and where. None allows anyone."""
    # The record is public, so it names no DM.
    listed = sorted((c for c in channels if not c.direct), key=lambda channel: channel.id)
    fields = {
        "name": display_name,
        "agent_type": "agent",
        "channel_ids": [channel.id for channel in listed],
        "status": "online",
        "respond_to": "anyone" if allowed is None else "allowlist",
        "respond_to_allowlist": sorted(allowed or ()),
    }
    defaults = {"channels": [], "capabilities": [], "channel_add_policy": "anyone"}
    await _merge(link, Kind.AGENT_RECORD, fields, defaults)


async def retire(link: Link) -> None:
    """Have clients offer the agent's name to nobody."""
    fields = {"channel_ids": [], "status": "offline", "respond_to": "allowlist"}
    await _merge(link, Kind.AGENT_RECORD, {**fields, "respond_to_allowlist": []})


async def _merge(
    link: Link, kind: Kind, ours: Mapping[str, object], defaults: Mapping[str, object] = {}
) -> None:
    """A record is replaced whole, so keep what someone else set: a picture, an add policy."""
    old = await own_record(link, kind)
    fields = {**defaults, **fields_of(old), **ours}
    tags = old.tags if old else ()
    if kind == Kind.PROFILE and link.identity.attestation:
        tags = (*(tag for tag in tags if tag[:1] != ("auth",)), link.identity.attestation)
    if old and (fields_of(old), old.tags) == (fields, tags):
        return
    # Of two records in one second, relays keep the lower id, which may be the old one.
    at = max(clock.now(), old.created_at + 1 if old else 0)
    await link.publish(Draft(kind, tags, compact(fields)).sign(link.identity.key, at))
