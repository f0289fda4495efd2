"""Estimates a cost from tokens, for agents that report none."""

from collections.abc import Mapping
from dataclasses import dataclass

ANY_MODEL = "*"

_TOKENS_PRICED = 1_000_000


@dataclass(frozen=True)
class TokenMix:
    """How many tokens of each price are billed for one token that was counted."""

    input: float = 1.0
    cached_input: float = 0.0
    output: float = 0.0


@dataclass(frozen=True)
class Price:
    """Dollars for a million tokens."""

    input: float
    cached_input: float
    output: float

    def of(self, tokens: int, mix: TokenMix) -> float:
        read = mix.input * self.input + mix.cached_input * self.cached_input
        return (read + mix.output * self.output) * tokens / _TOKENS_PRICED


def price_for(model: str, prices: Mapping[str, Price]) -> Price | None:
    """Match in any letter case. `openai/gpt-5[high]` also takes the price of `gpt-5`."""
    by_name = {name.casefold(): price for name, price in prices.items()}
    without_effort = (model := model.casefold()).partition("[")[0]
    names = (model, without_effort, without_effort.rpartition("/")[2], ANY_MODEL)
    return next((by_name[name] for name in names if name in by_name), None)
