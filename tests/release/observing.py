"""Turns what a client receives into the subjects and members that record.py compares."""

import json
import re

from prometheus_client.parser import text_string_to_metric_families

_ID = re.compile(r"\b[0-9a-f]{8}[0-9a-f-]*\b")


def keys_of(subject, value):
    """Return the keys of each object in a JSON value, by the path to that object."""
    found = {}

    def visit(path, value):
        if isinstance(value, list):
            for each in value:
                visit(f"{path}[]", each)
        elif isinstance(value, dict):
            for key, each in value.items():
                found.setdefault(f"{subject} {path}".rstrip(), set()).add(_ID.sub("*", key))
                visit(f"{path}.{_ID.sub('*', key)}", each)

    visit("", value)
    return {path: sorted(keys) for path, keys in found.items()}


def with_status(subject, status, value):
    found = keys_of(subject, value)
    return found | {subject: [status, *found.get(subject, ())]}


async def report(world, installation, name, *arguments):
    """Run a command with `--json`. Return its exit status and keys, and also what it printed.

    `name` is the command, and may end with a remark in parentheses.
    """
    done = await installation.run(world, *name.partition(" (")[0].split(), *arguments, "--json")
    assert done.stdout, f"{name} printed nothing:\n{done.stderr}"
    value = json.loads(done.stdout)
    return with_status(name, f"exit {done.returncode}", value), value


def tags_of(event):
    """Ids become *. Only beekeep's own tags keep their values."""
    shown = (tag if tag[0] in ("beekeep", "part") else tag[:1] for tag in event.tags)
    kind = f"reaction {event.content}" if event.kind == 7 else f"kind {event.kind}"
    return [kind, *sorted({_ID.sub("*", " ".join(tag)) for tag in shown})]


def arguments_of(tool):
    schema = tool["inputSchema"]
    return [
        f"{name}: {kind['type']}" + "!" * (name in schema.get("required", ()))
        for name, described in schema.get("properties", {}).items()
        for kind in described.get("anyOf", [described])
    ]


def series_in(exposition):
    """Return each metric's type, and its labels with their values."""
    return {
        family.name: [
            family.type,
            *sorted(
                {
                    name if name == "agent" else f"{name}={value}"
                    for sample in family.samples
                    for name, value in sample.labels.items()
                }
            ),
        ]
        for family in text_string_to_metric_families(exposition)
    }
