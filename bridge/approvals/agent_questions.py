"""Asks an agent's choices and elicitations in the thread, a post for each field, and reads replies.

A reply is a request like any other message to the agent. One that answers the question is ended
there and then, with 🏁. Any other waits for a turn of its own.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from sqlalchemy import Connection

from ...chat.approving import NO
from ...chat.marks import NoticeReason
from ...chat.markup import code, fenced
from ...chat.mentions import after_mentions, without_mentions
from ...common.permissions import Decider
from ...common.text import digest, one_line, visible, well_formed
from ...common.units import format_duration
from ...ledger import approvals, outbox, requests
from ...ledger.approvals import Approval, Question
from ...proxy.forms import Field, Form, Option
from ...proxy.frames import Message
from ...roster.team import Team
from ..posts.replier import Replier
from .asker import NO_APPROVER, Asker, was_surely_meant
from .permission_text import action_of
from .votes import new_id

_CONSENT = Field("consent", "", "boolean", (Option(True, "yes"), Option(False, "no")))


async def ask(asker: Asker, form: Form) -> Message | None:
    """Return the answers, or None. Rules can deny a call, but no rule picks among options."""
    runtime, call, composer = asker.runtime, form.call, asker.replier.composer
    if call and (ruled := asker.agent.rules.explain(call.rule_kind, call.command))[0] == "deny":
        call.decided_by = Decider(ruled[1])
        return None
    team, askers = (
        runtime.roster.team,
        [*(r.pubkey for r in composer.requests), *composer.on_behalf],
    )
    people = [] if call else [key for key in askers if not team.is_ours(key)]
    answerers = [*people, *(approver.pubkey for approver in team.approvers)]
    answers: Message = {}
    async with asker.one_form:
        for field in form.fields or [_CONSENT]:
            title = action_of(call).title if call else one_line(field.text or form.message, 80)
            if not answerers:
                await asker.refuse(runtime.redact(title), NO_APPROVER)
                return None
            shown = _shown(asker.agent.name, form, field)
            about = {"field": asdict(field), "answerers": answerers, "shown": digest(shown)}
            subject = runtime.redact(json.dumps(about))
            question = Question(
                new_id(), "question", subject, runtime.redact(title), asker.expiry()
            )
            how = _how(asker.patience, field, by_approver=not people)
            answered = await asker.ask(question, shown, how, () if people else None)
            if call:
                call.decided_by = asker.decider_of(answered)
            if not (answered and answered.reaction and answered.state == "used"):
                return None
            with suppress(ValueError):  # it was checked against a masked copy of the field
                answers |= _read(field, answered.reaction.content, team)
                continue
            return None
    return answers if form.fields else {} if answers[_CONSENT.name] else None


def take_reply(db: Connection, replier: Replier, now: float) -> None:
    """If a new request answers an open question, end both."""
    (message,), thread = replier.requests, replier.thread.key
    if not approvals.has_open_question(db, replier.author.pubkey, thread):
        return
    asked = approvals.in_thread(db, replier.author.pubkey, thread, "question")
    parent = replier.author.dialect.lineage(message).parent
    meant = [each for each in asked if each.post.id == parent]
    meant += [each for each in asked if each.state == "open"]
    if not meant or meant[0].state != "open" or replier.author.team.is_ours(message.pubkey):
        return
    question, hint = meant[0], "Only an approver may answer that question"
    is_sure = question.post.id == parent or was_surely_meant(question, asked, message, now)
    if message.pubkey in answerers_of(question) and not is_sure:
        hint = "That may be about an earlier question. To answer this one, reply to its own post"
    elif message.pubkey in answerers_of(question):
        try:
            _read(_field_of(question), message.content, replier.author.team)
        except ValueError as error:
            hint = f"That does not answer the question above. {error}"
        else:
            approvals.decide(db, question.id, "used", message, now)
            requests.end(
                db, replier.author.pubkey, replier.ids, "replied", "it answered a question", now
            )
            outbox.add(db, replier.finished(), now)
            return
    once = f"hint/{question.id}/{message.pubkey}"
    text = f"ℹ️ {hint}. {replier.author.name} will get your message as a request of its own."
    outbox.add(db, replier.notice(NoticeReason.HINT, text, once=once), now)


def answerers_of(question: Approval) -> Sequence[str]:
    return list(json.loads(question.question.subject)["answerers"])


def _field_of(question: Approval) -> Field:
    stored = json.loads(question.question.subject)["field"]
    return Field(**{**stored, "options": [Option(**each) for each in stored["options"]]})


def _read(field: Field, reply: str, team: Team) -> Message:
    """Read a reply. Mentions are dropped from a choice or a number, and kept in free text."""
    words = after_mentions(reply, team)
    values = field.read(without_mentions(words, team))
    is_sentence = field.other in values or (field.kind == "string" and not field.options)
    return field.read(words) if is_sentence else values


def _shown(name: str, form: Form, field: Field) -> str:
    if form.call:
        parts = [f"❓ {name} asks for a choice about:", fenced(action_of(form.call).shown)]
    else:
        count = len(form.fields)
        number = f" ({form.fields.index(field) + 1} of {count})" if count > 1 else ""
        texts = [text for text in (form.message, field.text) if text]
        texts = [texts[-1]] if texts and texts[0] in texts[-1] else texts
        lines = visible(well_formed("\n\n".join(texts))).splitlines()
        parts = [f"❓ {name} asks{number}:", "\n".join(f"> {line}" for line in lines)]
    options = (
        f"{number}. {code(one_line(option.label, 500))} {one_line(option.about, 1000)}".rstrip()
        for number, option in enumerate(field.options, 1)
    )
    return "\n\n".join(filter(None, [*parts, "\n".join(options)]))


def _how(patience: float, field: Field, *, by_approver: bool) -> str:
    who = "This is for an approver. " if by_approver else ""
    return (
        f"{who}{field.how_to_answer}. `!reject` or an approver's {NO} declines, and so does "
        f"waiting {format_duration(patience)}."
    )
