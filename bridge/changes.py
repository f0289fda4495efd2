"""What an edit or a deletion does to a request."""

from dataclasses import replace

from sqlalchemy import Connection

from ..chat.addressing import Addressee, Verdict
from ..chat.changes import edited, is_edit_of
from ..chat.follow_ups import partners_after
from ..ledger import requests, sightings
from ..ledger.requests import State
from ..ledger.sightings import Sighting
from ..relay.channels import Channel
from ..relay.events import Event

_DELETED_AT_ONCE = 100


def apply_edit(
    db: Connection, me: Addressee, channel: Channel, original: Event, edit: Event, now: float
) -> list[Sighting]:
    """Return the message as a new request, if the edit has added a mention."""
    if not is_edit_of(edit, original):
        return []
    message = replace(edited(original, edit), created_at=edit.created_at)
    if stored := requests.find(db, me.pubkey, original.id):
        if stored[1] is State.QUEUED:
            requests.reword(db, me.pubkey, message, now)
        return []
    was_passed_over = sightings.verdict_on(db, me.pubkey, original.id) is Verdict.NOT_ADDRESSED
    if not was_passed_over or me.judge(message, channel) is not Verdict.MENTIONED:
        return []
    thread = sightings.thread_of(db, me.pubkey, original.id) or ""
    seen = Sighting(message, thread, Verdict.MENTIONED, me.team.is_a("person", edit.pubkey))
    sightings.overrule(db, me.pubkey, seen)
    sightings.set_partners(db, thread, partners_after(message, me.team, me.dialect), now)
    requests.add(db, me.pubkey, seen, now)
    return [seen]


def apply_deletion(db: Connection, me: Addressee, deletion: Event, now: float) -> None:
    for target in deletion.values("e")[:_DELETED_AT_ONCE]:
        stored = requests.find(db, me.pubkey, target)
        if stored and me.dialect.deletes(deletion, target, stored[0].pubkey):
            requests.close_unposted(db, me.pubkey, [target], "withdrawn", "it was deleted", now)
