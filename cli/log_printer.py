"""Prints transcripts for a person. An agent's text is shown as text, never as markup or codes."""

from collections.abc import Iterator
from datetime import datetime

from rich.console import Console
from rich.text import Text as Styled

from ..app.transcript_reader import Added, Began, News
from ..common.text import one_line, visible
from ..roster.team import Team
from ..runner import activity
from ..runner.activity import Activity, ToolUse
from ..runner.transcript import item_of

_LINES_SHOWN = 20
_INDENT = " " * 10
_PLAN_MARKS = {"completed": "[x]", "in_progress": "[>]"}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}
_OUTCOMES = {
    "ok": ("ok", "green"),
    "failed": ("FAILED", "bold red"),
    "denied": ("not run", "yellow"),
    "asking": ("waits for permission", "yellow"),
}


def decision_in_words(rule: str, person: str) -> str:
    if person:
        return f"{person}, for the thread" if rule else person
    return f"rule: {rule}" if rule else ""


class LogPrinter:
    """Without `full`, it shortens long output, and leaves out thoughts and the briefing."""

    def __init__(self, team: Team, *, full: bool) -> None:
        self._team = team
        self._full = full
        self._console = Console(soft_wrap=True, highlight=False)
        self._last: tuple[int, Activity] | None = None

    def show(self, news: News) -> None:
        turn, name = news.turn, self._team.name_of(news.turn.agent)
        if isinstance(news, Began):
            by = f", asked by {self._team.name_of(turn.asker)}" if turn.asker else ""
            day = datetime.fromtimestamp(turn.started_at).astimezone().strftime("%Y-%m-%d %H:%M")
            self._print(f"Turn {turn.id}: {name}{by}, {day}", "bold")
        elif isinstance(news, Added):
            if news.left_out:
                self._print(
                    f"{_INDENT}[{news.left_out:,} entries past the cap are left out]", "yellow"
                )
            self._show_entry(news)
        else:
            self._print(f"Turn {turn.id} ended: {turn.outcome}. Spent: {turn.spend}.\n", "bold")

    def _show_entry(self, added: Added) -> None:
        item = item_of(added.entry)
        if isinstance(item, activity.Thought) and not self._full:
            return
        last = self._last[1] if self._last and self._last[0] == added.turn.id else None
        self._last = (added.turn.id, item)
        heading, lines = self._call(item, last) if isinstance(item, ToolUse) else self._other(item)
        continues = isinstance(item, activity.Text | activity.Thought) and type(last) is type(item)
        if heading and not continues:
            time = datetime.fromtimestamp(added.entry.at).astimezone().strftime("%H:%M:%S")
            self._console.print(Styled.assemble((time, "dim"), "  ", (visible(heading), "bold")))
        for line, style in lines:
            self._print(f"{_INDENT}{line}".rstrip(), style)

    def _other(self, item: Activity) -> tuple[str, Iterator[tuple[str, str]]]:
        match item:
            case activity.Prompt(text):
                # What comes before the thread is the briefing, which is the same each time.
                start = 0 if self._full else max(0, text.find("<thread channel="))
                return "prompt", self._lines(text[start:], "dim")
            case activity.Text(text):
                return "says", self._lines(text, "", whole=True)
            case activity.Thought(text):
                return "thinks", self._lines(text, "dim italic")
            case activity.Plan(steps):
                marked = (f"{_PLAN_MARKS.get(status, '[ ]')} {text}" for status, text in steps)
                return "plan", self._lines("\n".join(marked), "", whole=True)
            case activity.Question(text):
                return "asks", self._lines(text, "yellow", whole=True)
            case activity.Answer(text):
                return "gets no answer" if text is None else "is answered", self._lines(
                    text or "", ""
                )
            case activity.File(name, uri):
                return one_line(f"file {name} {uri}", 300), iter(())
            case activity.Mode(name):
                return one_line(f"mode {name}", 300), iter(())
            case activity.Notice(severity, text):
                return one_line(f"notice ({severity})", 80), self._lines(text, "yellow")
        return "", iter(())

    def _call(self, call: ToolUse, last: Activity | None) -> tuple[str, Iterator[tuple[str, str]]]:
        """A call that lasts has several entries. Each prints only what the one before did not."""
        before = last if isinstance(last, ToolUse) and last.number == call.number else None
        named = f"{call.kind} {', '.join(call.paths)}" if call.paths else call.what
        first, *rest = (f"$ {call.command}" if call.command else named).split("\n")
        is_new = not before or (before.what, before.paths) != (call.what, call.paths)

        def lines() -> Iterator[tuple[str, str]]:
            if is_new:
                yield from ((line, "bold") for line in rest)
                yield from self._lines(call.input, "dim")
            for line, _ in self._lines(call.diff, ""):
                yield line, _DIFF_STYLES.get(line[:1], "")
            if call.allowed is not None and not (before and before.allowed is not None):
                by = decision_in_words(call.rule, call.person)
                if by:
                    yield f"{'allowed' if call.allowed else 'denied'} by {by}", "cyan"
                elif not call.allowed:
                    yield "nobody decided", "cyan"
            yield from ((f"| {line}", "dim") for line, _ in self._lines(call.output, ""))
            if call.outcome in _OUTCOMES and not (before and before.outcome == call.outcome):
                word, style = _OUTCOMES[call.outcome]
                yield word + (f" (exit {call.exit_code})" if call.exit_code else ""), style

        return first * is_new, lines()

    def _lines(self, text: str, style: str, *, whole: bool = False) -> Iterator[tuple[str, str]]:
        lines, half = text.strip("\r\n").splitlines(), _LINES_SHOWN // 2
        if len(lines) > _LINES_SHOWN + 1 and not (whole or self._full):
            lines[half:-half] = [f"[{len(lines) - _LINES_SHOWN:,} more lines: see --full]"]
        return ((line, style) for line in lines)

    def _print(self, text: str, style: str) -> None:
        self._console.print(Styled(visible(text), style))
