"""The record of the first release's public surface, and what today's code lacks of it.

A surface is `{section: {subject: [member, …]}}`. `HEADER` explains how members are written.
"""

import json
import re
import tomllib

from tests.release.installation import FIRST_RELEASE
from tests.support.tools import ROOT

PATH = ROOT / f"tests/data/release/{FIRST_RELEASE}.toml"
HEADER = f"""\
# The public surface of commit {FIRST_RELEASE}. Written by `python -m tests.release.make_record`.
# Later code may add to it, but may not lose a member or require one that was not required.
# "name!" is required, "2:name" is the second positional parameter, and * is any name or id.
"""


def read():
    return tomllib.loads(PATH.read_text("utf-8"))


def write(surface):
    lines = [HEADER.rstrip()]
    for section, subjects in surface.items():
        lines.append(f"\n[{section}]")
        for subject, members in sorted(subjects.items()):
            lines.append(f"{_toml(subject)} = {_toml(members)}")
    PATH.write_text("\n".join(lines) + "\n", "utf-8")


def _toml(value):
    return json.dumps(value, ensure_ascii=False)


def losses(recorded, today):
    """Say, a line for each, what would break a program that was written against `recorded`."""
    found = []
    for subject, members in recorded.items():
        if subject not in today:
            found.append(f"{subject} is gone")
            continue
        offered = {form for member in today[subject] for form in _forms(member.rstrip("!"))}
        found += [f"{subject} lost {m}" for m in members if m.rstrip("!") not in offered]
        found += [
            f"{subject} now requires {member.rstrip('!')}"
            for member in today[subject]
            if member.endswith("!")
            and not {f"{form}!" for form in _forms(member[:-1])} & {*members}
        ]
    return found


def _forms(member):
    """A parameter such as `2:name` also serves those who passed it only by place or by name."""
    parameter = re.fullmatch(r"(\d+:)(\w+)", member)
    return {member, *(parameter.groups() if parameter else ())}
