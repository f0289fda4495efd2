"""Chooses the variables and the mode in which an agent asks before it acts. No I/O."""

import json
import re
from collections.abc import Mapping

from ..proxy.frames import Message
from ..proxy.quirks import Quirks

# For an agent with no entry in proxy/quirks.py, we can only guess from the names of its modes.
_RUNS_UNASKED = re.compile(r"auto|yolo|bypass|full.?access|accept|never|smart", re.IGNORECASE)
_ASKING_MODES = ("default", "approve", "manual", "ask", "read-only")


def environment_for(
    given: Mapping[str, str], quirks: Quirks, *, must_ask: bool, background: bool
) -> dict[str, str]:
    """Return `given` plus the variables that this agent needs. A value in `given` always wins."""
    environment = dict(given)
    defaults: list[Mapping[str, str | Message]] = [quirks.env, quirks.json_env]
    defaults += [quirks.asking_env] * must_ask + [quirks.foreground_env] * (not background)
    for name, value in (item for each in defaults for item in each.items()):
        if isinstance(value, str):
            environment.setdefault(name, value)
        else:
            environment[name] = _with_defaults(environment.get(name) or "{}", value)
    return environment


def asking_mode(quirks: Quirks, offered: Mapping[str, str], current: str) -> str | None:
    """Return the mode to switch to so that the agent asks, if it needs one and has one."""
    if not offered or current in quirks.asking_modes:
        return None
    if quirks.unasked:
        return next(iter(quirks.asking_modes), None)
    if not _RUNS_UNASKED.search(f"{current} {offered.get(current, '')}"):
        return None
    return next((mode for mode in _ASKING_MODES if mode in offered and mode != current), None)


def _with_defaults(text: str, defaults: Message) -> str:
    try:
        return json.dumps(_merged(defaults, json.loads(text)))
    except ValueError:
        return text  # the agent may accept more than strict JSON; if not, it reports the error


def _merged(defaults: object, given: object) -> object:
    if not (isinstance(defaults, dict) and isinstance(given, dict)):
        return given
    return defaults | {key: _merged(defaults.get(key), value) for key, value in given.items()}
