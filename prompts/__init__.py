"""Every text that goes to a model, as Markdown with `$name` placeholders."""

from functools import cache
from pathlib import Path
from string import Template


@cache
def text(name: str) -> str:
    return Path(__file__).parent.joinpath(f"{name}.md").read_text("utf-8").strip()


def render(name: str, /, **values: object) -> str:
    """Fill the placeholders in one pass, so that a `$` in a value stays text."""
    return Template(text(name)).substitute(values)


def line(name: str, label: str, /, **values: object) -> str:
    """Render one line of a file of `label: text` lines."""
    lines = dict(each.split(": ", 1) for each in text(name).splitlines())
    return Template(lines[label]).substitute(values)
