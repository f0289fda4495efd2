"""The tools of an agent that works in a repository with owners."""

from collections.abc import Callable, Mapping
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from ... import prompts
from ...common.errors import OperatorError
from .. import context, owning
from ..owning import Ownership
from .desk import Desk
from .protocol import Result, Tool, says

_PATIENCE_S = 45
_FILES_LISTED = 10


class Question(BaseModel):
    text: Annotated[str, StringConstraints(pattern=r"\S", max_length=20_000)]


class PackRequest(Question):
    within: Annotated[list[str], Field(max_length=20)] = []
    tokens: Annotated[int, Field(ge=300, le=20_000)] = 4000


async def route_request(desk: Desk, call: Question) -> Result:
    def describe(owned: Ownership) -> str:
        route, owner = owned.route(call.text)
        files = (
            f"- {f.path} ({owned.by_path.get(f.path, '-')})" for f in route.files[:_FILES_LISTED]
        )
        return prompts.render(
            "notes/route",
            zone=route.zone,
            confidence=f"{route.confidence:.0%}",
            reason=route.reason,
            owner=owner or "-",
            files="\n".join(files),
        )

    return await _consult(desk, describe)


async def context_pack(desk: Desk, call: PackRequest) -> Result:
    return await _consult(
        desk, lambda owned: owned.index.pack(call.text, budget=call.tokens, within=call.within).text
    )


async def _consult(desk: Desk, work: Callable[[Ownership], str]) -> Result:
    seat = desk.seat
    try:
        text = await owning.consult(seat.roster, seat.agent.workdir, work, _PATIENCE_S)
    except OperatorError as error:
        return says("bad_arguments", failed=True, problem=str(error))
    return Result(context.inert(seat.redact(text)))


TOOLS: Mapping[str, Tool[Desk]] = {
    "route_request": Tool(Question, route_request, read_only=True),
    "context_pack": Tool(PackRequest, context_pack, read_only=True),
}
