"""Fits the weights of a choice among rivals, by conditional logistic regression."""

from typing import NamedTuple

import numpy as np

# These describe a file, a section or a case. Every other signal is evidence, which may not count
# against.
EITHER_WAY = {
    *("always", "changed", "spread", "size", "test", "prose", "other", "role_lacking"),
    *("lines", "function", "type", "top", "private", "rivals"),
}


class Choice(NamedTuple):
    rows: np.ndarray
    """The signals of each rival."""
    right: np.ndarray
    """How much of the answer each rival is."""
    weight: float


def matrix(signals, names):
    rows = [[each[name] for name in names] for each in signals]
    return np.array(rows, np.float32).reshape(-1, len(names))


def log_shares(rows, names, weights):
    scores = rows @ np.array([weights.get(name, 0) for name in names], np.float32)
    odds = np.exp(scores - scores.max())
    return np.log(odds / odds.sum() + 1e-9)


def fit_choice(choices, names, penalty):
    """Return the weights by name, without any evidence that would count against."""
    choices = [choice for choice in choices if choice.right.any()]
    sizes = np.array([len(choice.rows) for choice in choices])
    rows = np.concatenate([choice.rows for choice in choices])
    weights = np.repeat([choice.weight for choice in choices], sizes).astype(np.float32)
    wanted = (weights * np.concatenate([c.right / c.right.sum() for c in choices])) @ rows
    starts = np.cumsum(sizes) - sizes

    def loss(fitted):
        scores = rows @ fitted.astype(np.float32)
        top = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - np.repeat(top, sizes))
        totals = np.add.reduceat(odds, starts)
        value = weights[starts] @ (np.log(totals) + top).astype(float) - wanted @ fitted
        return value + penalty * fitted @ fitted / 2, odds / np.repeat(totals, sizes)

    fitted, free = np.zeros(len(names)), np.ones(len(names), bool)
    signed = np.array([name in EITHER_WAY for name in names])
    value, shares = loss(fitted)
    for _ in range(60):  # Newton's method, with the step halved until it helps
        shared = rows * (shares * weights)[:, None]
        means = np.add.reduceat(shared, starts)
        slope = means.sum(axis=0) - wanted + penalty * fitted
        curve = shared.T @ rows - (means.T / weights[starts]) @ means + penalty * np.eye(len(names))
        step = np.zeros(len(names))
        step[free] = np.linalg.solve(curve[np.ix_(free, free)], slope[free])
        while (trial := loss(fitted - step))[0] > value and abs(step).max() > 1e-3:
            step /= 2
        fitted, (value, shares) = fitted - step, trial
        if abs(step).max() < 0.01:
            if not (against := (fitted < 0) & ~signed).any():
                break
            free &= ~against
            fitted[against] = 0
            value, shares = loss(fitted)
    return {n: round(float(w), 3) for n, w, kept in zip(names, fitted, free, strict=True) if kept}


def fit_any(choices, names, penalty):
    """Fit for one right rival to come first, where `fit_choice` wants a share for each of them.

    This is expectation-maximisation: each round divides the answer among the right rivals as the
    last round's weights do.
    """
    choices = [choice for choice in choices if choice.right.any()]
    fitted = fit_choice(choices, names, penalty)
    for _ in range(10):
        last = fitted
        credited = [
            each._replace(right=each.right * np.exp(log_shares(each.rows, names, last)))
            for each in choices
        ]
        fitted = fit_choice(credited, names, penalty)
        if all(abs(fitted.get(name, 0) - last.get(name, 0)) < 0.05 for name in names):
            break
    return fitted


def fit_chance(cases, penalty):
    """Fit a logistic curve to cases of (signals, whether it happened, weight)."""
    names = list(cases[0][0])
    no = dict.fromkeys(names, 0)  # a choice between yes and a no whose signals are all 0
    choices = [
        Choice(matrix([each, no], names), np.array([happened, not happened], float), weight)
        for each, happened, weight in cases
    ]
    return fit_choice(choices, names, penalty)
