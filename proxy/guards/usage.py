"""Counts tokens and cost, by the rule that fits what each agent reports."""

import math
from dataclasses import dataclass, field

from ...common.prices import Price, TokenMix
from ...common.spend import add_known
from ..frames import Message, dig, dig_list
from ..quirks import Counting


@dataclass
class Totals:
    """The running totals that a session last reported. They outlive each turn."""

    cost: float = 0.0
    tokens: int = 0
    context: int = 0
    mix: TokenMix = field(default_factory=TokenMix)
    """From the latest report. Before the first one, every token counts as input."""


class Meter:
    """Agents report tokens only when a prompt ends, and some only for its last model call.

    So each model call that ends in tools is put down at the size of the context that it read. That
    estimate stands during a prompt, and afterwards wherever the report does not cover it. With
    `each_call`, the agent says what each model call used, and that takes the estimate's place.
    Until the agent first reports its context, a call counts as `least_context`.
    """

    def __init__(
        self,
        counting: Counting,
        totals: Totals,
        *,
        each_call: bool = False,
        least_context: int = 0,
        omits_thoughts: bool = False,
    ) -> None:
        self.cost: float | None = None
        self.partial = False
        self._counting = counting
        self._totals = totals
        self._each_call = each_call
        self._least_context = least_context
        self._omits_thoughts = omits_thoughts
        self._settled: int | None = None
        self._prompts: list[tuple[int, TokenMix]] = []
        self._estimate = 0
        self._unsized_calls = 0

    @property
    def tokens(self) -> int | None:
        return add_known(self._settled, self._unreported)

    @property
    def _unreported(self) -> int | None:
        return self._estimate + self._unsized_calls * self._least_context or None

    def estimated_cost(self, price: Price) -> float | None:
        """Return None if the session has reported a cost above zero.

        OpenCode reports zero for a model whose price it does not know.
        """
        if self._totals.cost or self.tokens is None:
            return None
        running = (self._unreported or 0, self._totals.mix)
        return sum(price.of(*each) for each in (*self._prompts, running))

    def on_usage(self, update: Message) -> None:
        self._totals.context = int(_amount(update.get("used")) or self._totals.context)
        if (total := _amount(dig(update, "cost", "amount"))) is not None:
            self.cost = (self.cost or 0.0) + _growth(self._totals.cost, total)
            self._totals.cost = total

    def on_model_call(self, update: Message) -> None:
        """The agent says what one call used. From now on nothing needs estimating."""
        if not self._each_call:
            self._each_call, self._estimate, self._unsized_calls = True, 0, 0
        self._estimate += int(_amount(update.get("used")) or 0)

    def on_unprompted_end(self) -> None:
        """No response will report its tokens, so the last model call is estimated too."""
        self.on_tool_round()
        self.on_end(None)
        self.partial = not self._each_call

    def on_tool_round(self) -> None:
        if self._each_call:
            return
        self._estimate += self._totals.context
        self._unsized_calls += not self._totals.context

    def on_end(self, response: Message | None) -> None:
        reported = reported_tokens(response)
        if not reported:
            self.partial = True
            counted = self._unreported
        elif self._counting is Counting.LAST_CALL:
            counted = self._estimate + reported * (1 + self._unsized_calls)
        elif self._counting is Counting.PROCESS:
            counted = int(_growth(self._totals.tokens, reported))
            self._totals.tokens = reported
        else:
            counted = max(reported, _tokens_of_all_models(response))
        mix = reported_mix(response, omits_thoughts=self._omits_thoughts)
        self._totals.mix = mix or self._totals.mix
        self._prompts.append((counted or 0, self._totals.mix))
        self._settled = add_known(self._settled, counted)
        self._estimate = self._unsized_calls = 0


def reported_tokens(response: Message | None) -> int:
    """Return 0 if none are reported. Cancelled prompts report a false zero, so that is the same."""
    usage = dig(response, "result", "usage")
    parts = (_amount(dig(usage, name)) or 0 for name in ("inputTokens", "outputTokens"))
    return int(_amount(dig(usage, "totalTokens")) or sum(parts))


def reported_mix(response: Message | None, *, omits_thoughts: bool) -> TokenMix | None:
    """Agents differ on whether `inputTokens` includes the cached ones, so input is what is left."""
    if not (total := reported_tokens(response)):
        return None
    cached, output, thoughts = (
        (_amount(dig(response, "result", "usage", name)) or 0) / total
        for name in ("cachedReadTokens", "outputTokens", "thoughtTokens")
    )
    return TokenMix(max(0, 1 - cached - output), cached, output + omits_thoughts * thoughts)


def _tokens_of_all_models(response: Message | None) -> int:
    """Claude leaves its subagents out of `usage`, and counts them here."""
    models = dig_list(response, "result", "_meta", "quota", "model_usage")
    return int(sum(_amount(dig(each, "token_count", "totalTokens")) or 0 for each in models))


def _growth(before: float, now: float) -> float:
    """A total that falls has started again."""
    return now - before if now >= before else now


def _amount(value: object) -> float | None:
    if isinstance(value, int | float) and 0 <= value < 1e15 and math.isfinite(value):
        return value
    return None
