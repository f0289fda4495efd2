"""Runs the lenses. Each run has a session and a checkout of its own, so none sees another's."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import anyio
from pydantic import BaseModel

from ... import prompts
from ...common.spend import Spend
from ...common.stored_keys import stored_key
from ...runner.workers import Reply, Worker
from . import changes, verdicts
from .changes import Change
from .checkouts import checked_out, scratch, set_up
from .verdicts import LENSES, Defect, Lens, Opinion, Outcome, Verdict


@dataclass(frozen=True)
class Panel:
    reviewers: Mapping[Lens, Worker]
    briefs: Mapping[Lens, str]
    runs: int = 1
    tools_allowed: bool = True
    as_owner: bool = True
    """They are told of the zones that the change touches, and what `owners check` found."""

    @property
    def identity(self) -> str:
        who = [(self.reviewers[lens].identity, self.briefs[lens]) for lens in LENSES]
        return stored_key(who, self.runs, self.tools_allowed, self.as_owner)


class Review(BaseModel):
    base: str
    commit: str
    goal: str
    outcome: Outcome
    opinions: list[Opinion]

    @property
    def spend(self) -> Spend:
        return sum((opinion.spend for opinion in self.opinions), Spend())

    @property
    def defects(self) -> list[Defect]:
        return [d for opinion in self.opinions for run in opinion.blocks for d in run.defects]

    @property
    def missing(self) -> list[str]:
        named = (path for each in self.opinions for run in each.blocks for path in run.missing)
        return list(dict.fromkeys(named))


async def review(change: Change, panel: Panel) -> Review:
    workspace = panel.reviewers[LENSES[0]].workspace
    async with checked_out(workspace, change.repo, change.head, change.patch) as fresh:
        told = await anyio.to_thread.run_sync(
            partial(changes.compile_for, change, fresh, as_owner=panel.as_owner),
            abandon_on_cancel=True,
        )
    opinions = [await _opinion(change, panel, lens, told) for lens in LENSES]
    return Review(
        base=change.base,
        commit=fresh.commit,
        goal=change.goal,
        outcome=verdicts.together(opinions),
        opinions=opinions,
    )


async def _opinion(change: Change, panel: Panel, lens: Lens, told: str) -> Opinion:
    tools_allowed = prompts.line("review/lines", "hands" if panel.tools_allowed else "no_hands")
    prompt = "\n\n".join([panel.briefs[lens], tools_allowed, told, prompts.text("review/verdict")])
    worker, runs, replies = panel.reviewers[lens], list[Verdict](), list[Reply]()
    while (outcome := verdicts.majority(runs, panel.runs)) is None:
        verdict, heard = await _run(change, worker, prompt, tools_allowed=panel.tools_allowed)
        runs.append(verdict)
        replies += heard
    return Opinion(
        lens=lens,
        reviewer=worker.name,
        outcome=outcome,
        runs=runs,
        spend=sum((reply.spend for reply in replies), Spend()),
        denied=sum(reply.denied for reply in replies),
    )


async def _run(
    change: Change, worker: Worker, prompt: str, *, tools_allowed: bool
) -> tuple[Verdict, Sequence[Reply]]:
    async with (
        _folder_for(change, worker, tools_allowed=tools_allowed) as folder,
        worker.session(folder, tools_allowed=tools_allowed) as ask,
    ):
        replies = [await ask(prompt)]
        if (first := _verdict_in(replies[0])).problem and not replies[0].problem:
            replies.append(await ask(prompts.line("review/lines", "again", problem=first.problem)))
    return _verdict_in(replies[-1]), replies


@asynccontextmanager
async def _folder_for(
    change: Change, worker: Worker, *, tools_allowed: bool
) -> AsyncIterator[Path]:
    if tools_allowed:
        async with checked_out(
            worker.workspace, change.repo, change.head, change.patch
        ) as checkout:
            await set_up(worker.workspace, checkout)
            yield checkout.path
    else:
        async with scratch(worker.workspace) as empty:
            yield empty


def _verdict_in(reply: Reply) -> Verdict:
    if reply.problem or reply.is_cut_off:
        return verdicts.none_given(reply.problem or "its answer was cut off")
    return verdicts.read(reply.text)
