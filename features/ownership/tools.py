"""The tools of an agent that works in a repository with owners."""

from collections.abc import Callable, Sequence
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from ... import prompts
from ...bridge import prompt_writer
from ...bridge.tools.tool import AnyTool, Result, Tool, ToolContext, tool_result
from ...common.errors import OperatorError
from . import lookup
from .lookup import Ownership

_PATIENCE_S = 45
_FILES_LISTED = 10


class Question(BaseModel):
    text: Annotated[str, StringConstraints(pattern=r"\S", max_length=20_000)]


class PackRequest(Question):
    within: Annotated[list[str], Field(max_length=20)] = []
    tokens: Annotated[int, Field(ge=300, le=20_000)] = 4000


async def route_request(context: ToolContext, call: Question) -> Result:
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

    return await _consult(context, describe)


async def context_pack(context: ToolContext, call: PackRequest) -> Result:
    return await _consult(
        context,
        lambda owned: owned.index.pack(call.text, budget=call.tokens, within=call.within).text,
    )


async def _consult(context: ToolContext, work: Callable[[Ownership], str]) -> Result:
    runtime = context.runtime
    try:
        text = await lookup.consult(runtime.roster, runtime.agent.workdir, work, _PATIENCE_S)
    except OperatorError as error:
        return tool_result("bad_arguments", failed=True, problem=str(error))
    return Result(prompt_writer.escape_elements(runtime.redact(text)))


TOOLS: Sequence[AnyTool] = (
    Tool("route_request", Question, route_request, read_only=True),
    Tool("context_pack", PackRequest, context_pack, read_only=True),
)
