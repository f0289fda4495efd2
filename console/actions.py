"""What the page can do. Each action checks the person's role, and returns JSON."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints
from sqlalchemy import Connection

from ..bridge.control.issue_orders import ControlCommand, give
from ..bridge.posts.replier import MAX_LEAD_S
from ..chat.approving import ALWAYS, NO, YES
from ..chat.file_store import FileStore, SentFile
from ..chat.threads import Thread
from ..common import clock
from ..common.errors import OperatorError
from ..ledger import approvals, incidents, read_marks, requests
from ..ledger.read_marks import Mark
from ..relay.media import Blob, NotUploaded
from .address import link, thread_link
from .chat.sending import open_dm_with
from .viewer import Viewer

MAX_FILES = 10

Json = dict[str, object]


class Upload(BaseModel):
    name: Annotated[str, StringConstraints(pattern=r"^[\w.,+= -]+$", max_length=60)]
    blob: Blob
    is_inline: bool


class NewMessage(BaseModel):
    text: str
    reply_to: str | None = None
    key: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{8,64}$")] | None = None
    files: Annotated[list[Upload], Field(max_length=MAX_FILES)] = []


class Decision(BaseModel):
    vote: Literal["yes", "always", "no"]


class NewOrder(BaseModel):
    verb: Literal["stop", "pause", "resume"]
    request: str | None = None


class Handling(BaseModel):
    verb: Literal["acknowledge", "close"]


class Reading(BaseModel):
    message: str | None = None
    """The last one read of its thread. Without it, the whole channel has been read."""


async def post(viewer: Viewer, channel: str, message: NewMessage) -> Json:
    _, reader = viewer.as_person()
    files = [SentFile(each.name, each.blob, each.is_inline) for each in message.files]
    event = await reader.sender.send(
        await reader.live(),
        await reader.history(channel),
        viewer.team,
        message.text,
        message.reply_to,
        message.key,
        files,
    )
    root = await (await reader.history(channel)).root_of(event.id)
    return {"id": event.id, "link": thread_link(Thread(channel, root))}


async def upload(viewer: Viewer, name: str, data: bytes) -> Json:
    _, reader = viewer.as_person()
    store = FileStore(viewer.roster, reader.relay, reader.identity)
    try:
        file = await store.put((await reader.live()).link.dialect, name, data)
    except NotUploaded as error:
        raise OperatorError(f"That file was not attached: {error}", remedy="Try another") from None
    return Upload(name=file.name, blob=file.blob, is_inline=file.is_inline).model_dump()


async def open_dm(viewer: Viewer, name: str) -> Json:
    _, reader = viewer.as_person()
    for other in viewer.team.named([name]):
        return {"link": link("chat", await open_dm_with(await reader.live(), other), "dm")}
    raise OperatorError("Nobody in the team has that name", remedy="Choose from the list")


async def mark_read(viewer: Viewer, channel: str, reading: Reading) -> Json:
    me, reader = viewer.as_person()
    history = await reader.history(channel)
    known = history.conversation
    if reading.message is None:
        dates = (event.created_at for event in known.events.values())
        place, mark = channel, Mark("", int(min(max(dates, default=0), clock.now() + MAX_LEAD_S)))
    elif message := known.events.get(reading.message):
        place = Thread(channel, known.root_of(message.id)).key
        mark = Mark(message.id, message.created_at)
    else:
        return {}
    await viewer.ledger.write(read_marks.put, me.pubkey, place, mark, clock.now())
    return {}


async def decide(viewer: Viewer, approval_id: str, decision: Decision) -> Json:
    _, reader = viewer.as_person("approver")
    approval = await viewer.ledger.read(approvals.find_one, approval_id)
    if approval is None or approval.state not in approvals.LIVE:
        raise OperatorError("That no longer waits for approval", remedy="See its thread")
    relay, channel = (await reader.live()).link, Thread.from_key(approval.thread).channel
    emoji = {"yes": YES, "always": ALWAYS, "no": NO}[decision.vote]
    reaction = relay.dialect.reaction(channel, approval.post, emoji)
    await relay.publish(reaction.sign(reader.identity.key))
    return {}


async def order(viewer: Viewer, agent_name: str, wanted: NewOrder) -> Json:
    """As in the chat, anyone may stop what they asked for. The rest is for owners."""
    is_one_stop = wanted.verb == "stop" and wanted.request is not None
    me, _ = viewer.as_person(None if is_one_stop else "owner")
    roster, now = viewer.roster, clock.now()
    agents = roster.select([agent_name])

    def write(db: Connection) -> str:
        if not is_one_stop:
            return give(db, roster, ControlCommand(wanted.verb, agents, me.name, now), now)
        open_threads = requests.open_threads(db, roster.pubkey_of(agents[0]))
        if (thread := open_threads.get(wanted.request or "")) is None:
            raise OperatorError("That request has ended already", remedy="See its thread")
        only_for = None if "owner" in me.roles else me.pubkey
        stop = ControlCommand("stop", agents, me.name, now, thread, only_for, wanted.request)
        return give(db, roster, stop, now)

    return {"said": await viewer.ledger.write(write)}


async def handle_incident(viewer: Viewer, incident: str, handling: Handling) -> Json:
    me, _ = viewer.as_person()
    if handling.verb == "close":
        is_done = await viewer.ledger.write(incidents.close, incident, me.name, clock.now())
    else:
        is_done = await viewer.ledger.write(incidents.acknowledge, incident, me.name)
    if not is_done:
        problem = "That incident is over, or someone has acknowledged it already"
        raise OperatorError(problem, remedy="See its thread")
    return {}
