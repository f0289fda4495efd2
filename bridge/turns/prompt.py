"""Puts together a turn's prompt from what its session has not been told yet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ... import prompts
from ...chat.addressing import Verdict, hears
from ...chat.marks import is_alarm, marks_of
from ...chat.mentions import without_mentions
from ...chat.threads import Transcript
from ...common.errors import OperatorError
from ...common.logs import log
from ...common.text import digest
from ...features.ownership import lookup
from ...features.review import contract_tools
from ...ledger import sightings
from ...ledger.sessions import Saved
from ...proxy.frames import Message
from ...relay.events import Event
from .. import prompt_writer
from ..runtime import AgentRuntime
from . import attachments
from .admission import AdmittedTurn
from .live_session import LiveSession

_SHOWN_KEPT = 400
_SHORT_HISTORY = 5  # after a reset, in case the history is what overflowed


class Prompt(NamedTuple):
    text: str
    images: list[Message]
    told: Saved
    """What the session will have been told once it has this."""


async def prompt_for(runtime: AgentRuntime, admitted: AdmittedTurn, live: LiveSession) -> Prompt:
    writer, requests = (
        prompt_writer.PromptWriter(runtime),
        [request.event for request in admitted.batch],
    )
    earlier = await _history(runtime, admitted, live)
    ours = [message for message in earlier.messages if runtime.roster.team.get(message.pubkey)]
    # An image may be what overflowed or broke the last session.
    takes_images = live.session.acp.takes_images and not admitted.batch[0].resets
    files = await attachments.bring(
        runtime, live.files, [*ours, *requests], takes_images=takes_images
    )
    code = await _code(runtime, admitted, live, earlier)
    contracts = await contract_tools.remarks(runtime, admitted.thread, requests)
    code += [text for text in contracts if digest(text) not in live.saved.shown.split()]
    remarks = [*code, *files.notes, *_remarks(runtime, admitted, live)]
    text = writer.turn(admitted.thread, earlier, requests, remarks)
    briefing = await writer.briefing()
    if live.saved.briefing != digest(briefing):
        text = f"{briefing}\n\n{text}"
    told = having_seen(live.saved, [*earlier.messages, *requests], code)
    return Prompt(text, files.images, replace(told, briefing=digest(briefing)))


def having_seen(saved: Saved, messages: list[Event], texts: Sequence[str] = ()) -> Saved:
    keys = [*saved.shown.split(), *map(_key, messages), *map(digest, texts)]
    return replace(saved, shown=" ".join(keys[-_SHOWN_KEPT:]))


async def _code(
    runtime: AgentRuntime, admitted: AdmittedTurn, live: LiveSession, earlier: Transcript
) -> list[str]:
    """Return an owner's knowledge and pack, less what is unchanged since it was last shown."""
    agent, team = runtime.agent, runtime.roster.team
    if not agent.table.owns:
        return []
    if not live.topic or admitted.thread.root is None:
        about = [m for m in earlier.messages[:1] if m.id == admitted.thread.root]
        about += (
            request.event for request in admitted.batch if not marks_of(request.event, team).routed
        )
        live.topic = (
            "\n".join(without_mentions(m.content, team) for m in about).strip() or agent.name
        )
    try:
        parts = await lookup.consult(
            runtime.roster,
            agent.workdir,
            lambda owned: owned.briefing(agent, live.topic),
            runtime.limits.start_timeout,
        )
    except OperatorError as error:
        log.warning("owners.unavailable", agent=runtime.name, problem=str(error))
        parts = [prompts.line("notes/verdicts", "no_pack")]
    parts.insert(0, prompts.line("notes/verdicts", "owns", claims=", ".join(agent.table.owns)))
    shown = live.saved.shown.split()
    return [
        text
        for part in parts
        if digest(text := prompt_writer.escape_elements(runtime.redact(part))) not in shown
    ]


def _remarks(runtime: AgentRuntime, admitted: AdmittedTurn, live: LiveSession) -> Iterator[str]:
    team, verdicts = runtime.roster.team, {request.verdict for request in admitted.batch}
    if live.rebuilt:
        yield prompts.text("notes/rebuilt")
    if any(request.ran_before for request in admitted.batch):
        yield prompts.text("notes/rerun")
    if any(is_alarm(request.event, team) for request in admitted.batch):
        yield prompts.text("notes/alarm")
    if any(marks_of(request.event, team).routed for request in admitted.batch):
        yield prompts.line("notes/verdicts", "routed")
    for verdict in verdicts & {Verdict.RETURNED, Verdict.CONTINUE}:
        yield prompts.line("notes/verdicts", verdict)
    if verdicts == {Verdict.OVERHEARD} and (
        channel := runtime.channels.get(admitted.thread.channel)
    ):
        rules = (
            r
            for r in runtime.agent.table.listen
            if hears(r, admitted.batch[-1].event, channel, team)
        )
        yield next((rule.note for rule in rules), "") or prompts.line("notes/verdicts", "overheard")
    if admitted.already_sent:
        sent = prompt_writer.PromptWriter(runtime).messages(admitted.already_sent)
        yield prompts.render("notes/already_sent", messages=sent)


async def _history(runtime: AgentRuntime, admitted: AdmittedTurn, live: LiveSession) -> Transcript:
    """Return what the session has not seen. One that has seen any knows its own words."""
    shown, asked = set(live.saved.shown.split()), {request.id for request in admitted.batch}
    if admitted.is_all_of_its_thread:
        live.up_to = asked
        return Transcript([])
    # Whatever the subscription may have missed, the next round of reading brings as news.
    news = await runtime.ledger.glance(
        sightings.news_in, runtime.pubkey, admitted.thread.key, runtime.limits.history
    )
    if live.up_to and news <= live.up_to | asked:
        live.up_to = news
        return Transcript([])
    limit = _SHORT_HISTORY if admitted.batch[0].resets else runtime.limits.history
    thread = await prompt_writer.read(runtime, admitted.thread, limit + len(admitted.batch))

    live.up_to = news if thread.complete else set()

    def is_known(message: Event) -> bool:
        is_own = (
            message.pubkey == runtime.pubkey and not marks_of(message, runtime.roster.team).notice
        )
        return _key(message) in shown or (bool(shown) and is_own)

    known = list(map(is_known, thread.messages))
    new = [m for m, k in zip(thread.messages, known, strict=True) if not k and m.id not in asked]
    return thread._replace(messages=new, omitted=thread.omitted and not any(known[1:2]))


def _key(message: Event) -> str:
    """It covers the text, so that an edited message is shown again."""
    return digest(message.id + message.content)[:12]
