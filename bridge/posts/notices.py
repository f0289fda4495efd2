"""The text of the bridge's notices. Each says what happened and what to do about it."""

from datetime import UTC, datetime

from ...chat.markup import code
from ...common.budgets import SCOPES, Gauge
from ...common.limits import Limits
from ...common.spend import Spend, format_amount
from ...common.units import format_count, format_duration
from ...ledger.approvals import Approval
from ...ledger.pauses import BY_OWNER, Pause
from ...proxy.guards import wording
from ...proxy.guards.classify import Outcome
from ...proxy.guards.turn import Ending

CUT_OFF = "\n\n*(Cut off here by the model's length limit. Ask me to go on.)*"
SESSION_CLOSED = (
    "its session was closed, as by a restart, a `!reset` or the need for room (`sessions`)."
)


def failed(name: str, ending: Ending, request: str) -> str:
    if ending.budget:
        return f"⚠️ {name} stopped: {wording.why(ending)}. {how_to_continue(ending.budget)}"
    return f"⚠️ {name} gave no answer: {wording.why(ending)}. {_try_again(name, request)}"


def how_to_continue(budget: Gauge) -> str:
    in_roster = wording.way_on(budget, f"`{budget.setting}` in the roster")
    return f"{in_roster} An owner can also reply `!continue`."


def budget_needs_an_owner(name: str, budget: Gauge, asker: str) -> str:
    amount = format_amount(budget.measure, budget.limit)
    what = {
        "team_month": f"The agents have used up {budget}, and take no more requests",
        "person_day": f"{asker} has used up their daily budget of {amount}, and gets no answers",
    }.get(budget.scope, f"{name} has used up {budget}, and takes no more requests")
    return (
        f"⚠️ {what} until {SCOPES[budget.scope].renews}. Reply `!continue`, or raise "
        f"`{budget.setting}` in the roster."
    )


def unprompted_ended(name: str, why: str) -> str:
    return f"⏹️ {name}'s work in the background was ended, and may be half done: {why}"


def stopped_by(by: str) -> str:
    return f"{by} stopped it."


def paused_by(pause: Pause) -> str:
    if pause.reason == BY_OWNER:
        return f"{pause.advice} paused the agent."
    return f"{wording.why(Ending(Outcome(pause.reason)))}."


def job_too_long(limit: str) -> str:
    return f"nothing came of it within {limit} (`turn_timeout`)."


def from_agent(name: str, what: str) -> str:
    return f"⚠️ {name} {code(what)}"


def not_fetched(name: str) -> str:
    return (
        f"⚠️ `git fetch` failed, so {name} may be working from an old commit. `beekeep doctor` "
        "gives the cause and the remedy."
    )


def model_not_offered(name: str, model: str) -> str:
    return f"⚠️ {name} cannot use {code(model)}, so this thread keeps its model. See `!model`."


def unpriced(name: str, model: str) -> str:
    return (
        f"⚠️ The roster's `[prices]` has no entry for {code(model)}, so cost budgets do not count "
        f"{name}'s work in this thread."
    )


def interrupted(name: str) -> str:
    return (
        f"🔁 {name} was stopped before it finished this, so some work may be half done. "
        "It will start on it again when it is back."
    )


def retired(name: str) -> str:
    return f"⏹️ {name} has been retired, and will not answer this."


def set_aside(name: str, tries: int, request: str) -> str:
    return (
        f"⚠️ {name} set this aside after {tries} tries that could not start or finish. "
        f"Any work may be half done. {_try_again(name, request)}"
    )


def too_old(name: str, limits: Limits) -> str:
    return (
        f"⚠️ {name} did not get to this within {format_duration(limits.catch_up)} (`catch_up`), so "
        "it has not acted on it. Mention it again if this still matters."
    )


def loop(limit: str, limits: Limits) -> str:
    what = f"{format_count(limits.agent_hops, 'turn')} between agents since a person spoke"
    if limit == "idle_hops":
        turns = format_count(limits.idle_hops, "turn")
        what = f"{turns} in a row between agents that added nothing"
    return f"⚠️ Stopped after {what} (`{limit}`). Mention an agent to go on, or say `!continue`."


def running_low(name: str, budget: Gauge) -> str:
    return f"⚠️ {name}: {wording.warning(budget)}"


def stopped(name: str, by: str) -> str:
    return f"⏹️ {by} stopped this. Any work that {name} had begun may be half done."


def refused(name: str, respond_to: str) -> str:
    who = "the team's owners" if respond_to == "owners" else "the people in its team's roster"
    return f"🚫 {name} takes requests only from {who}. Ask an owner for access. This is said once."


def working(name: str, spend: Spend, seconds: float) -> str:
    calls = format_amount("tool_calls", spend.tool_calls)
    return f"⏳ {name} is still working: {format_duration(seconds)} and {calls} so far."


def on_fallback(name: str) -> str:
    return f"ℹ️ {name}'s model account is out of quota, so it is answering with its fallback."


def paused(name: str, pause: Pause) -> str:
    if pause.reason == BY_OWNER:
        return (
            f"⏸️ {pause.advice} has paused {name}. Requests are kept until an owner says `!resume`."
        )
    if pause.reason == Outcome.LOGGED_OUT:
        return (
            f"⏸️ {name} is logged out of its model account. On its host, {pause.advice}, or renew "
            "its API key. Requests are kept, and will be answered once that is done."
        )
    at = datetime.fromtimestamp(pause.until, UTC).strftime("%H:%M UTC on %d %b")
    return (
        f"⏸️ {name}'s model account is out of quota. Requests are kept, and will be answered when "
        f"it is back. The next try is at {at}."
    )


def reset(name: str, outcome: Outcome) -> str:
    why = "was full" if outcome is Outcome.OVERFLOW else "broke"
    return f"ℹ️ {name}'s session {why}, so its context was reset to what this thread shows."


def rebuilt(name: str) -> str:
    return f"ℹ️ {name} could not restore its session, so it remembers only what this thread shows."


def absent(names: list[str]) -> str:
    return f"⚠️ Not in this channel, so that cannot reach them: {', '.join(names)}. Add them first."


def closed(approval: Approval, state: str, by: str, consequence: str) -> str:
    what = code(approval.question.title)
    waited = format_duration(approval.question.expires_at - approval.asked_at)
    done = "answered" if approval.question.kind == "question" else "approved"
    how = {
        "rejected": f"🚫 {by} rejected {what}.",
        "expired": f"⌛ {what} has expired, as nobody {done} it within {waited}.",
        "withdrawn": f"🚫 {what} is void, as its post was changed, deleted or refused.",
    }[state]
    return f"{how} {consequence}"


def reminder(approval: Approval, now: float, parked_by: str | None) -> str:
    what = "an answer" if approval.question.kind == "question" else "a decision"
    left = format_duration(approval.question.expires_at - now)
    then = (
        f" {parked_by} has put the work aside, and will go on once it has one." if parked_by else ""
    )
    title = code(approval.question.title)
    return f"⏰ {title}, above, still needs {what}.{then} It expires in {left}."


def stopped_waiting(name: str, request: str) -> str:
    advice = _try_again(name, request)
    return f"⚠️ {name} did not finish this, as nobody decided on what it asked. {advice}"


def attached(name: str, by: str) -> str:
    return f"⏸️ {code(by)} is using {name}'s session in a terminal. Requests here wait for them."


def file_not_sent(name: str, file: str, why: str) -> str:
    return f"⚠️ {name} could not send {code(file)}: {why}."


def withdrawn(approval: Approval, why: str) -> str:
    return f"🚫 {code(approval.question.title)} is withdrawn, as {why}"


def may_ask_again(name: str, why: str) -> str:
    return f"{why}. {name} will ask again if it needs to."


IF_NOT_APPROVED = {"permission": "It was denied.", "question": "The agent gets no answer."}
NEEDS_WORDS = "ℹ️ That picks nothing. Reply to the question with your answer."


def may_not_approve(approvers: list[str], what: str = "reaction") -> str:
    who = ", ".join(approvers) or "nobody has that role yet"
    return f"ℹ️ That {what} does not count: only approvers decide ({who})."


def _try_again(name: str, request: str) -> str:
    return f"Mention {name} to try again. `beekeep why {request[:12]}` has the details."
