"""Fits owners/weights.json on these repositories' histories. Measure on other ones afterwards.

Run: .venv/bin/python bench/owners/fit.py route|check REPO…
"""

import argparse
import json
from pathlib import Path

import numpy as np
from baselines import is_source
from checking import variants
from replay import replaying

from beekeep.owners import DEFAULT_MODEL, scoring
from beekeep.owners.check import change, checking
from beekeep.owners.graph import embeddings
from beekeep.owners.search import routing, signals

# These describe a file or a case. Every other signal is evidence, which may not count against.
EITHER_WAY = {"always", "changed", "spread", "size", "test", "prose", "other", "role_lacking"}


def fit_choice(cases, names, penalty):
    weights = _softmax(cases, names, penalty)
    kept = [name for name in names if weights[name] > 0 or name in EITHER_WAY]
    return weights if kept == names else fit_choice(cases, kept, penalty)


def _softmax(cases, names, penalty):
    """Fit a softmax to cases of (signals by rival, the right rivals, weight)."""
    prepared = [
        (
            np.array([[each[name] for name in names] for each in rivals.values()], float),
            np.array([rival in right for rival in rivals], float),
            weight,
        )
        for rivals, right, weight in cases
        if right & rivals.keys()
    ]
    weights = np.zeros(len(names))
    for step in range(25):  # Newton's method, damped at first
        slope, curve = penalty * weights, penalty * np.eye(len(names))
        for rows, right, weight in prepared:
            scores = rows @ weights
            shares = np.exp(scores - scores.max())
            shares /= shares.sum()
            mean = shares @ rows
            slope += weight * (mean - right @ rows / right.sum())
            curve += weight * ((rows.T * shares) @ rows - np.outer(mean, mean))
        weights -= min(1, 0.1 * (step + 1)) * np.linalg.solve(curve, slope)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def fit_chance(cases, names, penalty):
    """Fit a logistic curve, which is a choice between yes and a no whose signals are all 0."""
    no = dict.fromkeys(names, 0)
    choices = [({True: each, False: no}, {happened}, weight) for each, happened, weight in cases]
    return fit_choice(choices, names, penalty)


def save(model, weights):
    known = json.loads(scoring.WEIGHTS_FILE.read_text())
    scoring.WEIGHTS_FILE.write_text(json.dumps(known | {model: weights}, indent=2) + "\n")
    scoring.weights.cache_clear()


def route_cases(replay, count):
    for commit in replay.tests(count):
        replay.go_before(commit)
        index, text = replay.index(DEFAULT_MODEL), commit.request
        similar = embeddings.similarities(index.store, DEFAULT_MODEL, text)
        found = [signals.gather(index.store, text, cosines) for cosines in ({}, similar)]
        yield *found, set(commit.existing), index.tree


def fit_route(cases):
    for at, model in enumerate(("route", "route with embeddings")):
        choices = [(case[at], case[2], 1) for case in cases]
        # Most requests are for source files, so the order among those is fitted twice.
        choices += [({p: s for p, s in c[0].items() if is_source(p)}, *c[1:]) for c in choices]
        names = [name for name in _names(choices) if at or name != "meaning"]
        save(model, fit_choice(choices, names, penalty=5))
    zones = [
        (each, not touched.isdisjoint(zone.paths), 1)
        for found, _, touched, tree in cases
        for zone, each in routing.zone_signals(tree, routing.rank(found, "route")).items()
        if zone is not tree.root and each["share"] > -2 and touched
    ]
    save("zone", fit_chance(zones, list(zones[0][0]), penalty=1))


def check_cases(replay, count):
    # Without commits of one file, every change of one file would seem to lack another.
    for commit in replay.in_order(replay.tests(count) + replay.singles(count // 2)):
        for hidden, _ in variants(replay, commit):
            index = replay.index()
            work = change.since(index.git, "HEAD")
            clues = checking.investigate(index.store, index.git.root, work)
            weight = 1 / len(commit.existing) if hidden else 1
            yield checking.signals_of(index.store, work, clues), hidden, len(work.edits), weight


def fit_check(cases):
    choices = [(found, {hidden}, weight) for found, hidden, _, weight in cases]
    save("check", fit_choice(choices, _names(choices), penalty=1))
    alarms = []
    for found, hidden, changed, weight in cases:
        shares = scoring.shares({path: scoring.score("check", s) for path, s in found.items()})
        for path in list(shares)[:5]:
            alarm = checking.alarm_signals(found[path], shares[path], changed)
            alarms.append((alarm, path == hidden, weight))
    save("alarm", fit_chance(alarms, list(alarms[0][0]), penalty=1))


def _names(choices):
    return next(list(each) for rivals, _, _ in choices for each in rivals.values())


def main():
    parts = {"route": (route_cases, fit_route, 400), "check": (check_cases, fit_check, 200)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("repos", nargs="+", type=Path)
    options = parser.parse_args()
    gather, fit, count = parts[options.part]
    cases = []
    for repo in options.repos:
        with replaying(repo) as replay:
            cases += gather(replay, count)
    fit(cases)


if __name__ == "__main__":
    main()
