"""Puts together a turn's prompt from what its session has not been told yet."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from .. import prompts
from ..chat.addressing import Verdict, hears
from ..chat.marks import is_alarm, marks_of
from ..chat.threads import Transcript
from ..common.text import digest
from ..ledger.sessions import Saved
from ..proxy.frames import Message
from ..relay.events import Event
from . import attachments, context
from .admission import Admitted
from .seat import Seat
from .sessions import Live

_SHOWN_KEPT = 400
_SHORT_HISTORY = 5  # after a reset, in case the history is what overflowed


class Prompt(NamedTuple):
    text: str
    images: list[Message]
    told: Saved
    """What the session will have been told once it has this."""


async def prompt_for(seat: Seat, job: Admitted, live: Live) -> Prompt:
    writer, requests = context.Writer(seat), [request.event for request in job.batch]
    earlier = await _history(seat, job, set(live.saved.shown.split()))
    ours = [message for message in earlier.messages if seat.roster.team.get(message.pubkey)]
    # An image may be what overflowed or broke the last session.
    takes_images = live.session.takes_images and not job.batch[0].resets
    files = await attachments.bring(seat, live.tray, [*ours, *requests], takes_images=takes_images)
    text = writer.turn(job.thread, earlier, requests, [*files.notes, *_remarks(seat, job, live)])
    briefing = await writer.briefing()
    if live.saved.briefing != digest(briefing):
        text = f"{briefing}\n\n{text}"
    told = having_seen(live.saved, [*earlier.messages, *requests])
    return Prompt(text, files.images, replace(told, briefing=digest(briefing)))


def having_seen(saved: Saved, messages: list[Event]) -> Saved:
    return replace(
        saved, shown=" ".join([*saved.shown.split(), *map(_key, messages)][-_SHOWN_KEPT:])
    )


def _remarks(seat: Seat, job: Admitted, live: Live) -> Iterator[str]:
    team, verdicts = seat.roster.team, {request.verdict for request in job.batch}
    if live.rebuilt:
        yield prompts.text("notes/rebuilt")
    if any(request.ran_before for request in job.batch):
        yield prompts.text("notes/rerun")
    if any(is_alarm(request.event, team) for request in job.batch):
        yield prompts.text("notes/alarm")
    for verdict in verdicts & {Verdict.RETURNED, Verdict.CONTINUE}:
        yield prompts.line("notes/verdicts", verdict)
    if verdicts == {Verdict.OVERHEARD} and (channel := seat.channels.get(job.thread.channel)):
        rules = (r for r in seat.agent.table.listen if hears(r, job.batch[-1].event, channel, team))
        yield next((rule.note for rule in rules), "") or prompts.line("notes/verdicts", "overheard")
    if job.already_sent:
        sent = context.Writer(seat).messages(job.already_sent)
        yield prompts.render("notes/already_sent", messages=sent)


async def _history(seat: Seat, job: Admitted, shown: set[str]) -> Transcript:
    """Return what the session has not seen. One that has seen any knows its own words."""
    if job.is_all_of_its_thread:
        return Transcript([])
    limit = _SHORT_HISTORY if job.batch[0].resets else seat.limits.history
    thread = await context.read(seat, job.thread, limit + len(job.batch))

    def is_known(message: Event) -> bool:
        is_own = message.pubkey == seat.pubkey and not marks_of(message, seat.roster.team).notice
        return _key(message) in shown or (bool(shown) and is_own)

    known, asked = list(map(is_known, thread.messages)), {request.id for request in job.batch}
    new = [m for m, k in zip(thread.messages, known, strict=True) if not k and m.id not in asked]
    return thread._replace(messages=new, omitted=thread.omitted and not any(known[1:2]))


def _key(message: Event) -> str:
    """It covers the text, so that an edited message is shown again."""
    return digest(message.id + message.content)[:12]
