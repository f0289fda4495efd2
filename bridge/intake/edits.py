"""What an edit or a deletion does to a request."""

from dataclasses import replace

from sqlalchemy import Connection

from ...chat.addressing import Addressee, Verdict
from ...chat.changes import edited, is_edit_of
from ...chat.follow_ups import partners_after
from ...chat.group_dms import as_addressed, follow_up_thread
from ...chat.marks import marks_of
from ...chat.mentions import resolve
from ...chat.threads import Thread
from ...ledger import outbox, requests, sightings
from ...ledger.requests import State
from ...ledger.sightings import Sighting
from ...relay.channels import Channel
from ...relay.events import Event, Kind
from ..posts.replier import Author

_DELETED_AT_ONCE = 100


def may_add_mention(db: Connection, me: Addressee, channel: Channel, edit: Event) -> bool:
    """Say whether an edit could make a request of a message that is not one."""
    target = edit.value("e") or ""
    seen = sightings.by_anyone(db, target)
    return (
        (seen is None or seen[0] == edit.pubkey)
        and sightings.verdict_on(db, me.pubkey, target) in (None, Verdict.NOT_ADDRESSED)
        and me.judge(replace(edit, kind=Kind.MESSAGE), channel).is_request
    )


def apply_edit(
    db: Connection,
    author: Author,
    me: Addressee,
    channel: Channel,
    original: Event,
    edit: Event,
    now: float,
) -> list[Sighting]:
    """Return the message as a new request, if the edit has added a mention."""
    if not is_edit_of(edit, original):
        return []
    message = replace(edited(original, edit), created_at=edit.created_at)
    message = as_addressed(message, channel, me.team, me.dialect)
    thread = sightings.thread_of(db, me.pubkey, original.id) or ""
    if stored := requests.find(db, me.pubkey, original.id):
        replier = author.replying(Thread.from_key(thread), [original])
        before, after = (_agents_in(each.content, me) for each in (stored[0], message))
        if stored[1] is State.QUEUED and after and me.pubkey in before - after:
            requests.end(db, me.pubkey, replier.ids, "withdrawn", "it now names another agent", now)
            outbox.add(db, replier.finished(), now)
        elif stored[1] is State.QUEUED:
            requests.reword(db, me.pubkey, message, now)
        return []
    was_passed_over = sightings.verdict_on(db, me.pubkey, original.id) is Verdict.NOT_ADDRESSED
    if not was_passed_over or me.judge(message, channel) is not Verdict.MENTIONED:
        return []
    seen = Sighting(message, thread, Verdict.MENTIONED, me.team.is_a("person", edit.pubkey))
    sightings.overrule(db, me.pubkey, seen)
    talk = follow_up_thread(message, Thread.from_key(thread), channel, me.team, me.dialect)
    sightings.set_partners(db, talk.key, partners_after(message, me.team, me.dialect), now)
    requests.add(db, me.pubkey, seen, now)
    return [seen]


def apply_deletion(
    db: Connection, author: Author, me: Addressee, deletion: Event, now: float
) -> None:
    for target in deletion.values("e")[:_DELETED_AT_ONCE]:
        seen, thread = sightings.by_anyone(db, target), sightings.thread_of(db, me.pubkey, target)
        if not (seen and thread and me.dialect.deletes(deletion, target, seen[0])):
            continue
        requests.close_unposted(db, me.pubkey, [target], "withdrawn", "it was deleted", now)
        for request in requests.queued(db, me.pubkey, thread, None):
            marks = marks_of(request.event, me.team)
            if marks.routed and marks.chain and marks.chain.origin == target:
                requests.end(
                    db, me.pubkey, [request.id], "withdrawn", "its origin was deleted", now
                )
                outbox.add(
                    db,
                    author.replying(Thread.from_key(thread), [request.event]).finished(),
                    now,
                )


def _agents_in(text: str, me: Addressee) -> set[str]:
    return {m.pubkey for m in resolve(text, me.team, me.dialect)[1] if m.kind == "agent"}
