"""The experiment `boundaries`: one agent on two repositories, against two with a contract.

A sender encodes readings and a receiver decodes them, each with its own names and units. The wire
format is the agents' to choose, and the size of a task is how many fields each change adds to it.
"""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import PositiveInt, model_validator

from ... import prompts
from ...common.spend import Spend
from ...common.text import fenced
from ...common.units import MINUTE
from ...ledger.contracts import MOST_CHARS, Contract
from ...runner.workers import Ask, Reply, Workspace
from ..review import contracts, file_blocks
from ..review.checkouts import Refused, scratch_folder
from ..review.json_answers import objects_with
from . import repositories
from .controls import MakeWorker, worker_label
from .task_sets import StrictModel, Task, TaskSet
from .trials import COSTS, Trial, TrialResult, costs, prompt_hashes

ARMS = ("one-cold", "one-long", "two-cold", "two-long")
MEASURES = (
    *("passed", "changes_passed", *COSTS),
    *("peak_context", "specifications", "specification_bytes", "contract_versions"),
)

_SIDES = ("sender", "receiver")
_ROUNDS = 2
_CALL = "import json, sys, wire; print(json.dumps(wire.{}(json.loads(sys.argv[1]))))"
_PROMPTS = ("sender", "receiver", "lines")


class Quantity(StrictModel):
    name: str
    sent_in: str
    received_in: str
    factor: float


class SizeTask(Task):
    """A task, which differs from the others only in how many fields each change adds."""

    fields: PositiveInt


class Reading(NamedTuple):
    """One field of the message, with its key on the sender's side and on the receiver's."""

    meaning: str
    quantity: Quantity
    sent: str
    received: str


class BoundarySet(TaskSet[SizeTask]):
    experiment: Literal["boundaries"]
    changes: PositiveInt
    subjects: list[str]
    quantities: list[Quantity]

    @model_validator(mode="after")
    def _has_enough_fields(self) -> Self:
        if max(task.fields for task in self.tasks) * self.changes > len(self.readings):
            raise ValueError("subjects × quantities must be at least fields × changes")
        return self

    @property
    def readings(self) -> list[Reading]:
        return [
            Reading(f"{s} {q.name}", q, f"{s}_{q.name}", f"{q.name}Of{s.title()}")
            for s, q in product(self.subjects, self.quantities)
        ]


@dataclass
class _TrialState:
    """One trial's repositories, the replies so far, and the contract if one has been agreed."""

    workspace: Workspace
    roots: Mapping[str, Path]
    replies: list[Reply] = field(default_factory=list)
    contract: Contract | None = None

    async def ask(self, ask: Ask, *parts: str) -> str:
        self.replies.append(await ask("\n\n".join(filter(None, parts))))
        return self.replies[-1].text


@dataclass(frozen=True)
class BoundariesExperiment:
    """Lists and runs the trials of `beekeep eval boundaries`."""

    sizes: BoundarySet
    make_worker: MakeWorker

    def trials(self, chosen: Sequence[SizeTask], arms: Sequence[str]) -> Iterator[Trial]:
        agents = {"builder": worker_label(self.make_worker)}
        prompts_used = prompt_hashes("review/system", "contracts/file", "contracts/section")
        prompts_used |= prompt_hashes(*(f"eval/{name}" for name in _PROMPTS))
        for size, arm in product(chosen, arms):
            perform = partial(self._perform, size.fields, arm)
            yield Trial(
                size.id, size.split, arm, agents, prompts_used, perform, arm.startswith("one")
            )

    async def _perform(self, size: int, arm: str) -> TrialResult:
        workspace = self.make_worker({}).workspace
        readings = self.sizes.readings
        is_split = arm.startswith("two")
        async with (
            scratch_folder(workspace) as first,
            scratch_folder(workspace) as second,
            AsyncExitStack() as sessions,
        ):
            roots = {
                "sender": first / "sender",
                "receiver": (second if is_split else first) / "receiver",
            }
            commits = {
                s: (await repositories.create(workspace, roots[s], self.sizes.project))[1]
                for s in _SIDES
            }
            state = _TrialState(workspace, roots)
            passes: list[bool] = []
            asks: list[Ask] = []
            answers = _reference_code(readings)
            placements = [(roots[side], {"wire.py": answers[side]}) for side in _SIDES]
            if not is_split:
                placements = [(first, {f"{side}/wire.py": answers[side] for side in _SIDES})]
            for end in range(size, size * self.sizes.changes + 1, size):
                if not asks or arm.endswith("cold"):
                    await sessions.aclose()
                    opening = (self.make_worker(answer).session(at) for at, answer in placements)
                    asks = [await sessions.enter_async_context(each) for each in opening]
                sender, receiver = _prompts_for(readings[end - size : end])
                if is_split:
                    await _by_contract(state, asks, sender, receiver)
                else:
                    await state.ask(asks[0], _prompt_line("both"), sender, receiver)
                passes.append(await _round_trip(state, readings[:end]))
            notes = [p for root in roots.values() for p in root.rglob("*.md") if p.is_file()]
            scores = {
                "passed": all(passes),
                "changes_passed": sum(passes) / len(passes),
                **costs(sum((reply.spend for reply in state.replies), Spend())),
                "peak_context": max((r.context for r in state.replies if r.context), default=None),
                "specifications": len(notes),
                "specification_bytes": sum(path.stat().st_size for path in notes),
                "contract_versions": state.contract.version if state.contract else 0,
            }
        return TrialResult(scores, commits, state.contract.text if state.contract else "")


def _prompt_line(what: str, **values: object) -> str:
    return prompts.line("eval/lines", what, **values)


def _prompts_for(new: Sequence[Reading]) -> tuple[str, str]:
    sent = (
        _prompt_line("field", key=r.sent, meaning=r.meaning, unit=r.quantity.sent_in) for r in new
    )
    got = (
        _prompt_line("field", key=r.received, meaning=r.meaning, unit=r.quantity.received_in)
        for r in new
    )
    return (
        prompts.render("eval/sender", fields="\n".join(sent)),
        prompts.render("eval/receiver", fields="\n".join(got)),
    )


async def _by_contract(state: _TrialState, asks: Sequence[Ask], sender: str, receiver: str) -> None:
    """The sender builds its side and proposes a contract. The receiver accepts it, or objects."""
    objection = ""
    for _ in range(_ROUNDS):
        agreed = contracts.section({}, [state.contract] if state.contract else [])
        proposal = await state.ask(asks[0], sender, agreed, objection, _prompt_line("propose"))
        offers = [each["contract"] for each in objects_with("contract", proposal)]
        terms = str(offers[-1]).strip()[:MOST_CHARS] if offers else ""
        if not terms:
            objection = _prompt_line("no_terms")
            continue
        response = await state.ask(asks[1], receiver, _prompt_line("consider"), fenced(terms))
        if [each["accept"] for each in objects_with("accept", response)][-1:] == [True]:
            version = state.contract.version + 1 if state.contract else 1
            state.contract = Contract(
                name="readings", version=version, proposer="sender", partner="receiver", terms=terms
            )
            with suppress(Refused):
                for root in state.roots.values():
                    file_blocks.write(root, {state.contract.path: state.contract.text})
            return
        objection = f"{_prompt_line('objected')}\n{fenced(response[-MOST_CHARS:])}"


async def _round_trip(state: _TrialState, readings: Sequence[Reading]) -> bool:
    """Check that readings survive encoding and decoding, each in a process of its own."""
    given = {reading.sent: 7 + 3 * number for number, reading in enumerate(readings)}
    value: object = given
    for side, function, kind in (("sender", "encode", str), ("receiver", "decode", dict)):
        command = ["python3", "-Bc", _CALL.format(function), json.dumps(value)[:100_000]]
        ran = await state.workspace.run(command, state.roots[side], MINUTE)
        try:
            value = json.loads(ran.output.rpartition("\n")[2])
        except ValueError:
            return False
        if not (ran.ok and isinstance(value, kind)):
            return False
    got = value if isinstance(value, dict) else {}
    return all(
        isinstance(number := got.get(r.received), int | float)
        and math.isclose(number, given[r.sent] * r.quantity.factor, rel_tol=1e-6)
        for r in readings
    )


def _reference_code(readings: Sequence[Reading]) -> dict[str, str]:
    conversions = {r.sent: (r.received, r.quantity.factor) for r in readings}
    return {
        "sender": "from json import dumps as encode\n",
        "receiver": f"import json\nT = {conversions!r}\n"
        "def decode(text):\n"
        "    return {T[key][0]: value * T[key][1] for key, value in json.loads(text).items()}\n",
    }
