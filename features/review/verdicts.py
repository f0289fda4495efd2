"""Reads a reviewer's verdict, and adds verdicts up. Whatever is in doubt is not a pass. Pure."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, ValidationError

from ...common.spend import Spend
from ...common.text import one_line
from .json_answers import objects_with

Lens = Literal["correctness", "fit"]
Outcome = Literal["pass", "block", "no verdict"]

LENSES: tuple[Lens, ...] = ("correctness", "fit")

_NAMED = re.compile(r"""["']verdict["']\s*:\s*["']?\s*(\w*)""", re.IGNORECASE)

_Said = Annotated[
    str,
    BeforeValidator(lambda value: one_line(value, 2000) if isinstance(value, str) else value),
    StringConstraints(min_length=1),
]


def _first_number(value: object) -> int | None:
    """A line is optional, so a range or a word in its place does not spoil a block."""
    return int(found[0]) if (found := re.search(r"[0-9]{1,9}", str(value))) else None


class Defect(BaseModel):
    defect: _Said
    file: _Said
    line: Annotated[int | None, BeforeValidator(_first_number)] = None
    input: _Said
    """The input or the situation in which it does harm."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Verdict(BaseModel):
    verdict: Outcome
    defects: Annotated[list[Defect], Field(max_length=50)] = []
    missing: Annotated[list[_Said], Field(max_length=50)] = []
    """Files that the change should have touched."""
    notes: Annotated[list[_Said], Field(max_length=50)] = []
    problem: str = ""
    """Why there is no verdict."""


class Opinion(BaseModel):
    """One lens, over all its runs."""

    lens: Lens
    reviewer: str
    outcome: Outcome
    runs: list[Verdict]
    spend: Spend
    denied: int = 0

    @property
    def blocks(self) -> list[Verdict]:
        """Return the runs that blocked, unless they were outvoted."""
        return [run for run in self.runs if run.verdict == "block" and self.outcome != "pass"]


def none_given(problem: str) -> Verdict:
    return Verdict(verdict="no verdict", problem=problem)


def read(text: str) -> Verdict:
    found = objects_with("verdict", text)
    words = {str(each["verdict"]).strip().lower() for each in found}
    # One of two may be a draft, or quoted from the change itself, and we cannot tell which. That
    # holds even if the other is not JSON: a garbled block must not leave a pass standing.
    words |= {word.lower() for word in _NAMED.findall(text)}
    if not found or words not in ({"pass"}, {"block"}):
        return none_given('its answer does not hold one JSON verdict of "pass" or "block"')
    given = {name: found[-1].get(name) or [] for name in ("defects", "missing", "notes")}
    try:
        verdict = Verdict.model_validate({**given, "verdict": words.pop()})
    except ValidationError as error:
        places = (".".join(map(str, each["loc"])) for each in error.errors()[:5])
        return none_given(f"its verdict lacks a usable {', '.join(places)}")
    if verdict.verdict == "block" and not verdict.defects:
        return none_given("it blocked without naming a defect")
    if verdict.verdict == "pass" and (verdict.defects or verdict.missing):
        return none_given("it passed a change in which it found a defect or a missing file")
    return verdict


def majority(runs: Sequence[Verdict], wanted: int) -> Outcome | None:
    """Return what `wanted` runs come to, or None while those still to come could change that."""
    passes = sum(run.verdict == "pass" for run in runs)
    if 2 * passes > wanted:
        return "pass"
    if 2 * (passes + wanted - len(runs)) > wanted:
        return None
    return "block" if any(run.verdict == "block" for run in runs) else "no verdict"


def together(opinions: Sequence[Opinion]) -> Outcome:
    outcomes = {opinion.lens: opinion.outcome for opinion in opinions}
    if all(outcomes.get(lens) == "pass" for lens in LENSES):
        return "pass"
    return "block" if "block" in outcomes.values() else "no verdict"
