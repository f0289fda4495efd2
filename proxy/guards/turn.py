"""One guarded turn, from its first prompt to its single ending, as a machine without I/O.

A driver sends the first prompt, reports what happens through the `on_` methods, calls `on_time` by
`deadline`, and carries out each action that it is handed:

    running ──response──▶ Reprompt ─▶ running        at most `empty_retries` times
       │          └─────▶ Ending
       └─a guard trips──▶ Cancel ─▶ stopping ──response or exit──▶ Ending
                                        └──`cancel_timeout`──▶ Ending(kill=True)

After an Ending, every method returns None.
"""

from dataclasses import dataclass, replace

from ... import prompts
from ...common import budgets
from ...common.budgets import Gauge, Tally
from ...common.limits import Limits
from ...common.spend import Spend
from ...common.units import format_duration
from ..frames import Message, dig
from ..quirks import Quirks
from . import delivery
from .classify import Finding, Outcome, classify
from .delivery import SendRule
from .loops import cycle_length
from .record import ChatAct, Record, ToolCall
from .usage import Meter, Totals

_SIGNS_OF_LIFE = frozenset(
    {"agent_message_chunk", "agent_thought_chunk", "tool_call", "tool_call_update"}
    | {"plan", "plan_update", "compaction_update", "compaction_summary_chunk", "subagent_update"}
)
_RETRY_PROMPTS = {Outcome.EMPTY: "retry_empty", Outcome.TOOLS_ONLY: "retry_summary"}


@dataclass(frozen=True)
class Reprompt:
    text: str
    because: Outcome


@dataclass(frozen=True)
class Cancel:
    because: Outcome


@dataclass(frozen=True)
class Ending:
    outcome: Outcome
    text: str = ""
    """What is left to post."""
    detail: str = ""
    budget: Gauge | None = None
    kill: bool = False
    """The agent did not stop when asked, so its process has to go."""


Action = Reprompt | Cancel | Ending


class Turn:
    def __init__(
        self,
        limits: Limits,
        quirks: Quirks,
        totals: Totals,
        before: Tally,
        now: float,
        send_rule: SendRule | None = None,
    ) -> None:
        self.record = Record(quirks)
        self.before = before
        """What all other turns have spent. The driver may refresh it."""
        self.wants_text = True
        """False where silence is no reason to prompt again."""
        self.tries = 1
        self.ending: Ending | None = None
        self._limits = limits
        self._send_rule = send_rule
        self._meter = Meter(quirks.counting, totals)
        self._started = self._now = self._heard = now
        self._questions = 0
        self._waited = 0.0
        self._denied = False
        self._stop: Ending | None = None
        self._stopped_at = now
        self._calls_at_stop = 0

    @property
    def stopping(self) -> bool:
        return self._stop is not None

    @property
    def is_asking(self) -> bool:
        return self._questions > 0

    @property
    def spend(self) -> Spend:
        meter = self._meter
        seconds = self._now - self._started - self._waited
        calls = len(self.record.calls)
        return Spend(self.tries, calls, seconds, meter.tokens, meter.cost, meter.partial)

    @property
    def progress(self) -> tuple[int, int, float | None]:
        """Changes whenever the spend has grown by more than time."""
        return self.tries, len(self.record.calls), self._meter.cost

    @property
    def tally(self) -> Tally:
        return self.before.plus(self.spend)

    @property
    def deadline(self) -> float:
        """Return when `on_time` is next due."""
        if self._stop:
            return self._stopped_at + self._limits.cancel_timeout
        if self._questions:
            return float("inf")
        by_budget = self._now + budgets.time_left(self._limits, self.tally)
        return min(by_budget, *(due for due, _ in self._clocks()))

    def restart_clocks(self, now: float) -> None:
        """The agent kept this prompt waiting behind another, and begins it only now."""
        self._started = self._now = self._heard = now

    def on_update(self, update: Message, now: float) -> Action | None:
        going, kind, record = self._advance(now), dig(update, "sessionUpdate"), self.record
        if kind == "usage_update":  # counted even if it comes after the ending
            cost = self._meter.cost or 0
            self._meter.on_usage(update)
            record.billed |= (self._meter.cost or 0) > cost
            return self._check_budgets() if going else None
        if not going or not isinstance(kind, str):
            return None
        calls, finished, between_calls = (
            len(record.calls),
            len(record.finished),
            not record.open_calls,
        )
        record.take(update)
        if kind in _SIGNS_OF_LIFE:
            self._heard = now
        if len(record.calls) > calls and between_calls:
            self._meter.on_tool_round()
        if len(record.finished) > finished and (action := self._check_loop()):
            return action
        return self._check_budgets() if len(record.calls) > calls else None

    def on_question(self, tool_call: object, now: float) -> ToolCall:
        """The agent asks permission. The clocks wait for the answer."""
        self._advance(now)
        self._questions += 1
        return self.record.take_call(tool_call if isinstance(tool_call, dict) else {})

    def on_reply(self, now: float, *, denied_by_policy: bool = False) -> None:
        self._advance(now)
        self._questions = max(0, self._questions - 1)
        self._heard = now
        self._denied |= denied_by_policy

    def on_sent(self, text: str, now: float) -> None:
        """Our chat server has posted a message for the agent."""
        self.record.sends.append(ChatAct(text, len(self.record.calls)))
        self.record.silence = None
        self._heard = now

    def on_silence(self, reason: str) -> None:
        self.record.silence = ChatAct(reason, len(self.record.calls))

    def on_cancel(self, now: float) -> Action | None:
        """Whoever asked no longer wants it."""
        return self._halt(Ending(Outcome.CANCELLED)) if self._advance(now) else None

    def on_time(self, now: float) -> Action | None:
        if not self._advance(now):
            return None
        if self._stop:
            return self._end(replace(self._stop, kill=True), None) if now >= self.deadline else None
        overdue = [what for due, what in self._clocks() if now >= due and not self._questions]
        if overdue:
            return self._halt(Ending(Outcome.STALLED, detail=overdue[0]))
        return self._check_budgets()

    def on_exit(self, how: str, now: float) -> Action | None:
        if not self._advance(now):
            return None
        return self._end(self._stop or Ending(Outcome.CRASHED, detail=how), None)

    def on_response(self, response: Message, now: float) -> Action | None:
        if not self._advance(now):
            return None
        self._meter.on_end(response)
        found = self._judge(classify(self.record, response))
        ending = Ending(found.outcome, found.text, found.detail)
        if self._stop:
            # An answer that was finished as the stop went out is paid for, so it stands.
            in_time = len(self.record.calls) == self._calls_at_stop
            stands = in_time and self._stop.outcome is not Outcome.LOOP
            answered = found.outcome in (Outcome.ANSWERED, Outcome.SILENT)
            return self._end(ending if stands and answered else self._stop, response)
        retry = self._retry_prompt(found.outcome)
        if retry is None:
            return self._end(ending, response)
        if spent := budgets.exhausted(self._limits, self.tally):
            return self._end(Ending(Outcome.BUDGET, budget=spent), response)
        self.tries += 1
        self.record.start_over()
        self._heard, self._questions, self._denied = now, 0, False
        return Reprompt(retry, found.outcome)

    def _judge(self, found: Finding) -> Finding:
        """Weigh what the agent said against what it has delivered."""
        if found.outcome is Outcome.CANCELLED and self._denied and not self._stop:
            return Finding(Outcome.TOOLS_ONLY)  # Codex takes a refusal for a cancel
        if found.outcome not in (Outcome.ANSWERED, Outcome.TOOLS_ONLY):
            return found
        if (rule := self._send_rule) and self.wants_text:
            sent = rule.has_delivered(self.record, found.text, reminded=self.tries > 1)
            return Finding(Outcome.ANSWERED) if sent else Finding(Outcome.UNSENT)
        if found.outcome is Outcome.ANSWERED or delivery.ended_on_a_send(self.record):
            return Finding(Outcome.ANSWERED, delivery.left_to_post(self.record, found.text))
        return found

    def _retry_prompt(self, outcome: Outcome) -> str | None:
        if not self.wants_text or self.tries > self._limits.empty_retries:
            return None
        if outcome is Outcome.UNSENT and self._send_rule:
            return self._send_rule.reminder
        return prompts.text(_RETRY_PROMPTS[outcome]) if outcome in _RETRY_PROMPTS else None

    def _clocks(self) -> list[tuple[float, str]]:
        limits = self._limits
        quiet, what = limits.silence_timeout, "it was silent for {} (`silence_timeout`)"
        if self.record.open_calls:
            quiet, what = limits.tool_timeout, "a tool call was silent for {} (`tool_timeout`)"
        whole = f"it ran for {format_duration(limits.turn_timeout)} (`turn_timeout`)"
        return [
            (self._started + self._waited + limits.turn_timeout, whole),
            (self._heard + quiet, what.format(format_duration(quiet))),
        ]

    def _check_loop(self) -> Action | None:
        repeats = self._limits.repeated_tool_calls
        if (length := cycle_length(self.record.finished, repeats)) is None:
            return None
        calls = "the same tool call" if length == 1 else f"the same {length} tool calls"
        detail = f"it made {calls} {repeats} times with the same result (`repeated_tool_calls`)"
        return self._halt(Ending(Outcome.LOOP, detail=detail))

    def _check_budgets(self) -> Action | None:
        spent = budgets.overrun(self._limits, self.tally)
        return self._halt(Ending(Outcome.BUDGET, budget=spent)) if spent else None

    def _halt(self, ending: Ending) -> Action | None:
        if self._stop:
            return None
        self._stop, self._stopped_at = ending, self._now
        self._calls_at_stop = len(self.record.calls)
        return Cancel(ending.outcome)

    def _advance(self, now: float) -> bool:
        """Move the clock, and say whether the turn is still going."""
        if self.ending is None:
            self._waited += now - self._now if self._questions else 0
            self._now = now
        return self.ending is None

    def _end(self, ending: Ending, response: Message | None) -> Ending:
        if response is None:
            self._meter.on_end(None)
        self.ending = ending
        return ending
