"""The console's routes: the page's files, and the API behind the login token."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Literal

import anyio
from pydantic import BaseModel, ValidationError
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from ..bridge.control.issue_orders import ControlCommand, give
from ..chat import file_store
from ..chat.approving import ALWAYS, NO, YES
from ..chat.threads import Thread
from ..chat.writing import write
from ..common import clock
from ..common.errors import ConfigError, OperatorError
from ..common.waiting import Gong
from ..common.web import read_body
from ..ledger import approvals
from ..ledger.database import Ledger
from ..relay import images
from ..relay.errors import RelayError
from ..relay.media import Unreadable
from ..roster.handle import RosterHandle
from ..roster.loading import Roster
from ..roster.team import Member
from . import login, overview
from .conversation import Conversation, name_of
from .reader import Reader

MAX_BODY_BYTES = 256 * 1024
WAIT_S = 2
"""How long a page waits for news of the chat, before it looks at the ledger again."""

_INDEXING_S = 5
_FILES = {path.name: path for path in (Path(__file__).parent / "page").iterdir()}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}

Handler = Callable[[Request], Awaitable[object]]


class NewMessage(BaseModel):
    text: str
    reply_to: str | None = None


class Decision(BaseModel):
    vote: Literal["yes", "always", "no"]


class NewOrder(BaseModel):
    verb: Literal["stop", "pause", "resume"]


class Console:
    """Serves the page. It reads and writes the chat as the person in `service.console_as`."""

    def __init__(self, handle: RosterHandle, ledger: Ledger) -> None:
        self._handle = handle
        self._ledger = ledger
        self._token = login.token_of(handle.current.state_dir)
        self._news, self._news_count = Gong(), 0
        self._reader: Reader | None = None
        self._reading = anyio.CancelScope()
        self._choose_person()

    @property
    def _roster(self) -> Roster:
        return self._handle.current

    @property
    def _me(self) -> Member | None:
        return self._roster.team.get(self._reader.identity.key.pubkey) if self._reader else None

    async def run(self) -> None:
        with self._handle.on_change(self._choose_person):
            while True:
                with anyio.CancelScope() as self._reading:
                    await (self._reader.run() if self._reader else anyio.sleep_forever())

    def _choose_person(self) -> None:
        slot = self._roster.console_person
        wanted, has = slot and slot.identity(), self._reader and self._reader.identity
        if (wanted and (wanted.name, wanted.key.pubkey)) != (has and (has.name, has.key.pubkey)):
            self._reader = Reader(self._handle, wanted, self._on_news) if wanted else None
            self._reading.cancel()

    def routes(self) -> list[Route]:
        api: list[tuple[str, str, Handler]] = [
            ("GET", "team", self._team),
            ("GET", "news/{seen:int}", self._wait_for_news),
            (
                "GET",
                "spend",
                lambda _: self._ledger.read(overview.spend, self._roster, clock.now()),
            ),
            ("GET", "drafts", lambda _: self._ledger.read(overview.past_drafts, self._roster)),
            ("GET", "map/{number:int}", self._map),
            ("GET", "results/{id}", self._result),
            ("GET", "files/{sha256}", self._kept_file),
            ("GET", "timeline/{id}", self._timeline),
            ("GET", "channels", self._channels),
            ("GET", "channels/{id:path}", self._conversation),
            ("POST", "channels/{id:path}", self._post),
            ("POST", "approvals/{id}", self._decide),
            ("POST", "agents/{id}", self._order),
        ]
        guarded = [Route(f"/api/{p}", self._guarded(h), methods=[method]) for method, p, h in api]
        return [Route("/", _file), Route("/page/{name}", _file), *guarded]

    def _guarded(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            if not login.is_local(request) or not login.has_token(request, self._token):
                return _refusal(401, "Open the address that `beekeep console` prints.")
            try:
                result = await handler(request)
                return (
                    result
                    if isinstance(result, Response)
                    else JSONResponse(result, headers=_HEADERS)
                )
            except ValidationError:
                return _refusal(400, "The request is not valid, or is too long.")
            except OperatorError as error:
                return _refusal(400, str(error))
            except RelayError as error:
                return _refusal(502, f"The relay failed: {error}.")

        return respond

    def _on_news(self) -> None:
        self._news_count += 1
        self._news.strike()

    async def _wait_for_news(self, request: Request) -> int:
        with anyio.move_on_after(WAIT_S if request.path_params["seen"] == self._news_count else 0):
            await self._news.next.wait()
        return self._news_count

    async def _team(self, request: Request) -> object:
        me = self._me and {"name": self._me.name, "roles": self._me.roles}
        repositories = [path.name for path in self._roster.owned_repositories]
        return {
            "me": me,
            "repositories": repositories,
            **await self._ledger.read(overview.team, self._roster, clock.now()),
        }

    async def _map(self, request: Request) -> object:
        from ..features.ownership import lookup, zone_map  # loaded only for a team with owners

        for repository in self._roster.owned_repositories[request.path_params["number"] :]:
            return await lookup.consult(self._roster, repository, zone_map.tree, _INDEXING_S)
        raise ConfigError("No agent owns code there", remedy="Set `owns` in the roster")

    async def _timeline(self, request: Request) -> object:
        return await self._ledger.read(overview.timeline, self._roster, request.path_params["id"])

    async def _channels(self, request: Request) -> object:
        reader, listed = self._as_me(), []
        for channel in (await reader.channels()).values():
            others = sorted((channel.members or frozenset()) - {reader.identity.key.pubkey})
            names = (
                ", ".join(name_of(pubkey, self._roster.team) for pubkey in others[:4])
                if channel.direct
                else ""
            )
            listed.append(
                {"id": channel.id, "name": names or f"#{channel.name}", "direct": channel.direct}
            )
        return sorted(listed, key=lambda each: (each["direct"], each["name"]))

    async def _result(self, request: Request) -> object:
        from ..features.review import results, wording

        return wording.in_full(await results.find(self._ledger, request.path_params["id"]))

    async def _kept_file(self, request: Request) -> Response:
        """Only an image keeps its type: a browser must run nothing that an agent wrote."""
        try:
            data = file_store.read_kept(self._roster, request.path_params["sha256"])
        except Unreadable:
            raise OperatorError(
                "That file is gone", remedy="Files are kept for `retention`"
            ) from None
        return Response(data, 200, _HEADERS, images.type_of(data) or "application/octet-stream")

    async def _conversation(self, request: Request) -> object:
        reader = self._as_me()
        channel = await reader.channel(request.path_params["id"])
        events, link = await reader.events(channel), await reader.link()
        shown = Conversation(events, channel, link.dialect, self._roster.team)
        return {
            "threads": shown.threads(),
            "messages": shown.messages(request.query_params.get("thread", "")),
        }

    async def _post(self, request: Request) -> object:
        reader, message = self._as_me(), NewMessage.model_validate_json(await _body(request))
        channel, link = await reader.channel(request.path_params["id"]), await reader.link()
        event = await write(link, self._roster.team, channel, message.text, message.reply_to)
        await link.publish(event)
        return {"id": event.id}

    async def _decide(self, request: Request) -> object:
        reader, vote = (
            self._as_me("approver"),
            Decision.model_validate_json(await _body(request)).vote,
        )
        waiting = {each.id: each for each in await self._ledger.read(approvals.live)}
        if (approval := waiting.get(request.path_params["id"])) is None:
            raise OperatorError("That no longer waits for approval", remedy="See its thread")
        link, emoji = await reader.link(), {"yes": YES, "always": ALWAYS, "no": NO}[vote]
        reaction = link.dialect.reaction(
            Thread.from_key(approval.thread).channel, approval.post, emoji
        )
        await link.publish(reaction.sign(link.identity.key))
        return {}

    async def _order(self, request: Request) -> object:
        reader, verb = self._as_me("owner"), NewOrder.model_validate_json(await _body(request)).verb
        agents, now = self._roster.select([request.path_params["id"]]), clock.now()
        control = ControlCommand(verb, agents, reader.identity.name, now)
        return {"said": await self._ledger.write(give, self._roster, control, now)}

    def _as_me(self, role: str | None = None) -> Reader:
        if not (self._reader and self._me):
            remedy = (
                "Give your entry under [people] a `key_file`, and name it in `service.console_as`"
            )
            raise ConfigError("The console has no key to read and write with", remedy=remedy)
        if role and role not in self._me.roles:
            raise ConfigError(
                f"{self._me.name} may not do that", remedy=f'It takes the role "{role}"'
            )
        return self._reader


async def _file(request: Request) -> Response:
    path = _FILES.get(request.path_params.get("name", "index.html"))
    if path is None or not login.is_local(request):
        return Response(status_code=404)
    return FileResponse(path, headers=_HEADERS)


async def _body(request: Request) -> bytes:
    return await read_body(request, MAX_BODY_BYTES) or b""


def _refusal(status: int, text: str) -> Response:
    return JSONResponse({"error": text}, status, _HEADERS)
