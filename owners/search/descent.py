"""Lets a model take a request further down the tree than the evidence alone could."""

import json
import re
from collections.abc import Callable, Mapping

from ... import prompts
from ...common.text import one_line
from ..zones.tree import Zone
from .routing import SURE

Ask = Callable[[str], str]
"""Takes a prompt, and returns a model's answer."""

_CHOICES, _EXAMPLES = 20, 6


def descend(zone: Zone, text: str, shares: Mapping[str, float], ask: Ask) -> tuple[Zone, float]:
    """Return where it stopped, and the product of the model's confidences on the way."""
    confidence = 1.0
    while zone.children:
        likeliest = sorted(zone.children, key=lambda c: -sum(shares.get(p, 0) for p in c.paths))
        choices = likeliest[:_CHOICES]
        choice, sure = 1, 1.0
        if len(choices) > 1:
            choice, sure = _read(ask(_prompt(zone, text, choices, shares)))
        if not 1 <= choice <= len(choices) or confidence * sure < SURE:
            break
        zone, confidence = choices[choice - 1], confidence * sure
    return zone, confidence


def _prompt(zone: Zone, text: str, choices: list[Zone], shares: Mapping[str, float]) -> str:
    lines = []
    for number, child in enumerate(choices, 1):
        paths = sorted(child.paths, key=lambda path: -shares.get(path, 0))
        examples = ", ".join(paths[:_EXAMPLES])
        line = prompts.line(
            "owners/lines", "choice", name=child.name, files=len(paths), examples=examples
        )
        lines.append(f"{number}. {one_line(line, 1000)}")
    return prompts.render(
        "owners/descend",
        zone=one_line(zone.name, 300),
        request=json.dumps(text, ensure_ascii=False),
        choices="\n".join(lines),
    )


def _read(answer: str) -> tuple[int, float]:
    """Take the last object in the answer. Anything but a clear choice counts as doubt."""
    try:
        found = json.loads(re.findall(r"\{[^{}]*\}", answer)[-1])
        choice, sure = found["choice"], found["confidence"]
    except (IndexError, KeyError, ValueError, RecursionError):
        return 0, 0.0
    clear = type(choice) is int and type(sure) in (int, float) and 0 <= sure <= 1
    return (choice, sure) if clear else (0, 0.0)
