"""One guarded turn, from its first prompt to its single ending, as a machine without I/O.

A driver sends the first prompt, reports what happens through the `on_` methods, calls `on_time` by
`deadline`, and carries out each action that it is handed:

    running ──response──▶ Reprompt ─▶ running        at most `empty_retries` times
       │          └─────▶ Ending
       └─a guard trips──▶ Cancel ─▶ stopping ──response or exit──▶ Ending
                                        └──`cancel_timeout`──▶ Ending(kill=True)

A turn that nobody prompted gets no response. It ends when the agent signals that it is idle or,
if it gives no signals, when it falls quiet.

After an Ending, every method returns None.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ... import prompts
from ...common import budgets
from ...common.budgets import Gauge, Tally
from ...common.limits import Limits
from ...common.prices import Price
from ...common.spend import Spend
from ...common.text import one_line
from ...common.units import format_duration
from ..extensions import Signal
from ..frames import Message, dig
from ..quirks import Quirks
from . import delivery
from .classify import Finding, Outcome, classify
from .delivery import SendRule
from .loops import cycle_length
from .record import ChatAct, Record, ToolCall
from .unprompted import QUIET_S
from .usage import Meter, Totals

_SIGNS_OF_LIFE = frozenset(
    {"agent_message_chunk", "agent_thought_chunk", "tool_call", "tool_call_update"}
    | {"plan", "plan_update", "compaction_update", "compaction_summary_chunk", "subagent_update"}
)
_VOIDS_ANSWER = (Outcome.LOOP, Outcome.FORBIDDEN, Outcome.WAITING)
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
        *,
        unprompted: bool = False,
        is_command: bool = False,
        forbids: Callable[[ToolCall], bool] | None = None,
        price: Price | None = None,
    ) -> None:
        """With `forbids`, the agent is under a roster's rules, and may do nothing unmetered.

        With `price`, a cost that the agent does not report is estimated from its tokens.
        """
        self.is_unprompted = unprompted
        self.record = Record(quirks)
        self.before = before
        """What all other turns have spent. The driver may refresh it."""
        self.wants_text = not (unprompted or is_command)
        """False where silence is no reason to prompt again."""
        self.tries = 1
        self.ending: Ending | None = None
        self._limits = limits
        self._send_rule = send_rule
        each_call = quirks.reports_each_call and not is_command  # Codex reports none for `/review`
        self._meter = Meter(
            quirks.counting,
            totals,
            each_call=each_call,
            least_context=quirks.least_context,
            omits_thoughts=quirks.omits_thought_tokens,
        )
        self._price = price
        self._forbids = forbids
        self._signalled = False
        self._started = self._now = self._heard = now
        self._questions = 0
        self._waited = 0.0
        self._denied = False
        self._stop: Ending | None = None
        self._stopped_at = now
        self._calls_at_stop = 0
        self._finished_at_round = 0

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
        calls = self.record.call_count
        spend = Spend(self.tries, calls, seconds, meter.tokens, meter.cost, meter.partial)
        estimate = meter.estimated_cost(self._price) if self._price else None
        return spend if estimate is None else replace(spend, cost=estimate, estimated=True)

    @property
    def progress(self) -> tuple[int, int, float | None]:
        """Changes whenever the spend has grown by more than time and tokens."""
        return self.tries, self.record.call_count, self._meter.cost

    @property
    def tally(self) -> Tally:
        return self.before.plus(self.spend)

    @property
    def overrun(self) -> Gauge | None:
        return budgets.overrun(self._limits, self.tally)

    @property
    def deadline(self) -> float:
        """Return when `on_time` is next due."""
        if self._stop:
            return min(self._stopped_at + self._limits.cancel_timeout, self._quiet_at)
        if self._questions:
            return float("inf")
        by_budget = self._now + budgets.time_left(self._limits, self.tally)
        return min(by_budget, self._quiet_at, *(due for due, _ in self._clocks()))

    def restart_clocks(self, now: float) -> None:
        """The agent kept this prompt waiting behind another, and begins it only now."""
        self._started = self._now = self._heard = now

    def on_update(self, update: Message, now: float) -> Action | None:
        going, kind, record = self._advance(now), dig(update, "sessionUpdate"), self.record
        if kind == "usage_update":  # cost is counted even if it comes after the ending
            cost = self._meter.cost or 0
            self._meter.on_usage(update)
            record.billed |= (self._meter.cost or 0) > cost
        if not going or not isinstance(kind, str):
            return None
        if kind in _SIGNS_OF_LIFE:
            self._heard = now
        signal = record.quirks.signal(update)
        self._signalled |= signal is Signal.WORKING
        if kind == "agent_message_chunk":
            record.take_chunk(update)
            return None
        if kind in ("tool_call", "tool_call_update"):
            return self._take_call(update)
        record.take(update)
        if kind == "usage_update" and record.quirks.reports_each_call:
            self._meter.on_model_call(update)
        if self.is_unprompted and signal is Signal.IDLE:
            return self._end_unprompted()
        return self._check_budgets() if kind == "usage_update" else None

    def on_question(self, tool_call: object, now: float) -> ToolCall:
        """The agent asks permission. The clocks wait for the answer."""
        self.on_form(now)
        call = self.record.take_request(tool_call if isinstance(tool_call, dict) else {})
        call.was_allowed = False
        return call

    def on_form(self, now: float) -> None:
        """The agent asks a person something. The clocks wait for the answer."""
        self._advance(now)
        self._questions += 1

    def on_reply(self, now: float, *, denied_by_policy: bool = False) -> None:
        self._advance(now)
        self._questions = max(0, self._questions - 1)
        self._heard = now
        self._denied |= denied_by_policy

    def on_sent(self, text: str, now: float, *, is_file: bool = False) -> None:
        """Our chat server has posted a message for the agent."""
        self.record.sends.append(ChatAct(text, self.record.call_count, is_file))
        self.record.silence = None
        self._heard = now

    def on_silence(self, reason: str) -> None:
        self.record.silence = ChatAct(reason, self.record.call_count)

    def on_cancel(self, now: float) -> Action | None:
        """Whoever asked no longer wants it."""
        return self.on_stop(Ending(Outcome.CANCELLED), now)

    def on_stop(self, ending: Ending, now: float) -> Action | None:
        """The driver has a reason of its own to stop it."""
        return self._halt(ending) if self._advance(now) else None

    def on_next_prompt(self, now: float) -> Action | None:
        """A client has prompted during this unprompted turn. What follows is that prompt's."""
        return self._end_unprompted() if self._advance(now) else None

    def on_time(self, now: float) -> Action | None:
        if not self._advance(now):
            return None
        if now >= self._quiet_at:
            return self._end_unprompted()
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
            return self._end(self._after_stop(ending), response)
        retry = self._retry_prompt(found.outcome)
        if retry is None:
            return self._end(ending, response)
        if spent := budgets.exhausted(self._limits, self.tally):
            return self._end(Ending(Outcome.BUDGET, budget=spent), response)
        self.tries += 1
        self.record.start_over()
        self._heard, self._questions, self._denied = now, 0, False
        return Reprompt(retry, found.outcome)

    @property
    def _quiet_at(self) -> float:
        """Return when silence would show that work which nobody prompted is over."""
        record = self.record
        waits = self._questions or (record.open_calls and not self._stop)
        has_signal = self._signalled and record.failure is None
        if not self.is_unprompted or has_signal or waits:
            return float("inf")
        return self._heard + QUIET_S

    def _end_unprompted(self) -> Ending:
        self._meter.on_unprompted_end()
        found = self._judge(classify(self.record, {}))
        if found.outcome in (Outcome.EMPTY, Outcome.TOOLS_ONLY):
            found = Finding(Outcome.SILENT)  # nobody is waiting for an answer
        ending = Ending(found.outcome, found.text, found.detail)
        # With no response, nothing shows whether its text was finished before the stop.
        self.ending = self._stop or ending
        return self.ending

    def _after_stop(self, ending: Ending) -> Ending:
        """An answer that was finished as the stop went out is paid for, so it stands."""
        assert self._stop is not None
        in_time = self.record.call_count == self._calls_at_stop
        stands = in_time and self._stop.outcome not in _VOIDS_ANSWER
        answered = ending.outcome in (Outcome.ANSWERED, Outcome.SILENT)
        return ending if stands and answered else self._stop

    def _take_call(self, update: Message) -> Action | None:
        record = self.record
        calls, finished = record.call_count, record.finished_count
        # The call that starts a subagent stays open through all of the subagent's model calls.
        model_ran = not record.open_calls or finished > self._finished_at_round
        call = record.take_call(update)
        if record.call_count > calls and model_ran:
            self._finished_at_round = finished
            self._meter.on_tool_round()
        if self._ran_though_forbidden(call):
            what = one_line(call.command or call.title, 200).replace("`", "'")
            detail = f"it ran or tried to run `{what}` without permission, and its rules deny that"
            ending = Ending(Outcome.FORBIDDEN, detail=detail)
            if self._stop:  # this matters more than why it was being stopped
                self._stop = ending
            return self._halt(ending)
        if self._forbids and record.quirks.is_unmetered(update):
            detail = "it started a subagent whose work cannot be counted. Ask in words instead"
            return self._halt(Ending(Outcome.FORBIDDEN, detail=detail))
        if record.finished_count > finished and (action := self._check_loop()):
            return action
        return self._check_budgets() if record.call_count > calls else None

    def _ran_though_forbidden(self, call: ToolCall) -> bool:
        # Some agents mark a call as in progress before they ask, so only its end or output tells.
        if call.was_allowed is None:
            ran = call.has_output or call.status == "completed"
            ran |= call.finished and not self._stop  # a cancel fails calls that never began
        else:
            ran = not call.was_allowed and call.status == "completed" and call.has_output
        return ran and self._forbids is not None and self._forbids(call)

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
        spent = self.overrun
        return self._halt(Ending(Outcome.BUDGET, budget=spent)) if spent else None

    def _halt(self, ending: Ending) -> Action | None:
        if self._stop:
            return None
        self._stop, self._stopped_at = ending, self._now
        self._calls_at_stop = self.record.call_count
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
