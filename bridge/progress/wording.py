"""The text of a progress post, and of the summary that it becomes. Pure."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ...chat.markup import code, fenced
from ...common.spend import Spend
from ...common.text import one_line
from ...common.units import format_count, format_duration
from ...proxy.guards.classify import Outcome
from ...runner.activity import ToolUse
from ...runner.git_changes import GitState
from ...runner.work_summary import WorkSummary

_MARKS = {"completed": "[x]", "in_progress": "[>]"}
_STEPS_SHOWN = 12
_FILES_SHOWN = 8
_ENDINGS = {
    Outcome.ANSWERED: "finished",
    Outcome.SILENT: "finished",
    Outcome.WAITING: "stopped to wait for a person",
    Outcome.CANCELLED: "was stopped",
    "interrupted": "was interrupted",
}


def progress(name: str, work: WorkSummary, spend: Spend, seconds: float) -> str:
    """Time is in whole minutes, so that the text changes only when there is news."""
    so_far = f"{format_duration(seconds // 60 * 60)}, " if seconds >= 60 else ""
    failed = f", {work.failed_commands} failed" if work.failed_commands else ""
    head = f"⏳ {name} is working: {so_far}{spend.describe('tool_calls')}{failed}."
    return "\n\n".join(filter(None, [head, _plan(work.plan), current_step(work)]))


def current_step(work: WorkSummary) -> str:
    if (call := work.current_call) is None:
        return f"Last ran {_named(work.last_command)}" if work.last_command else ""
    return f"{'Waiting for permission:' if call.outcome == 'asking' else 'Now:'} {_named(call)}"


def summary(
    name: str,
    outcome: str,
    work: WorkSummary,
    spend: Spend,
    seconds: float,
    folder: Path,
    git: GitState | None,
    request: str,
) -> str:
    how = _ENDINGS.get(outcome, f"ended ({outcome.replace('_', ' ')})")
    facts = [*_commands(work), *_files(work, folder, git)]
    if work.plan:
        done = sum(status == "completed" for status, _ in work.plan)
        facts.append(f"Plan: {done} of {_count(len(work.plan), 'step')} done")
    facts.append(f"Spent: {spend.describe('tokens')}, {spend.describe('cost')}")
    head = f"📋 {name} {how} after {format_duration(seconds)}. What beekeep saw:"
    listed = "\n".join(f"- {fact}." for fact in facts)
    return f"{head}\n\n{listed}\n\n`beekeep log {request[:12]}` has the transcript."


def _plan(steps: Sequence[tuple[str, str]]) -> str:
    """Of a long plan, show the part around the first step that is not done."""
    lines = [f"{_MARKS.get(status, '[ ]')} {one_line(text, 120)}" for status, text in steps]
    current = next((at for at, (status, _) in enumerate(steps) if status != "completed"), 0)
    start = max(0, min(current - 2, len(lines) - _STEPS_SHOWN))
    shown = lines[start : start + _STEPS_SHOWN]
    rest = [f"and {len(lines) - len(shown)} more"] if len(shown) < len(lines) else []
    return fenced("\n".join([*shown, *rest])) if shown else ""


def _commands(work: WorkSummary) -> Iterator[str]:
    unfinished = work.unfinished_commands
    ran = f"Ran {_count(work.commands + len(unfinished), 'command')}"
    if work.failed_commands:
        latest = " The latest" if work.failed_commands > len(work.last_failures) else ""
        failures = ", ".join(map(_named, work.last_failures))
        ran += f". **{work.failed_commands} failed**{latest and '.'}{latest}: {failures}"
    if unfinished:
        ran += (
            f". **{len(unfinished)} had not finished**: {', '.join(map(_named, unfinished[-3:]))}"
        )
    yield ran
    if work.denied_calls:
        yield f"Was denied {_count(work.denied_calls, 'tool call')}"


def _files(work: WorkSummary, folder: Path, git: GitState | None) -> Iterator[str]:
    edited = (path.removeprefix(f"{folder}/") for path in work.edited)
    changed = list(dict.fromkeys([*edited, *(git.changed if git and not git.is_shared else ())]))
    others = len(set(git.changed) - set(changed)) if git else 0
    names = ", ".join(code(one_line(path, 80)) for path in changed[:_FILES_SHOWN])
    more = f" and {len(changed) - _FILES_SHOWN} more" if len(changed) > _FILES_SHOWN else ""
    if changed or (git and not others):  # without git, nothing shows what its commands changed
        yield f"Changed {_count(len(changed), 'file')}{names and ': '}{names}{more}"
    if others:  # they may be the work of a private thread, so they are not named
        yield f"{_count(others, 'other file')} changed in the folder, which all threads share"
    if git:
        yield (
            f"Branch {code(one_line(git.branch, 80))}: {_count(git.commits, 'new commit')}, "
            f"{_count(git.uncommitted, 'uncommitted file')}"
        )


def _named(call: ToolUse) -> str:
    return code(one_line(call.what, 120)) + (f" (exit {call.exit_code})" if call.exit_code else "")


def _count(number: int, noun: str) -> str:
    return format_count(number, noun) if number else f"no {noun}s"
