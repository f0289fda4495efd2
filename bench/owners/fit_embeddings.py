"""Fits the weight of a file's embedding beside the other weights. Run it after fit_routing.py.

Run: .venv/bin/python bench/owners/fit_embeddings.py REPO…
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import cases
import numpy as np
from fit_routing import FIT_FILES
from regression import Choice
from replay import replaying

from beekeep.owners import DEFAULT_MODEL, scoring
from beekeep.owners.graph import embeddings
from beekeep.owners.search import ranking, request


def choice_of(index, case):
    """Return the request's kind, and its choice of files by their other signals and by meaning."""
    asked = request.read(case.text)
    similar = embeddings.similarities(index.store, DEFAULT_MODEL, asked.text)
    ranked = ranking.rank_files(index.store, asked, similar)
    model = f"{ranked.kind} files"
    rows = [(scoring.score(model, each), each["meaning"]) for each in ranked.signals.values()]
    right = np.array([path in case.edited for path in ranked.signals])
    return ranked.kind, Choice(np.array(rows, np.float32), right, 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repos", nargs="+", type=Path)
    parser.add_argument("--subjects", type=int, default=100, help="from each repository")
    parser.add_argument("--messages", type=int, default=60, help="long ones, likewise")
    options = parser.parse_args()
    choices = defaultdict(list)
    for repo in options.repos:
        with replaying(repo) as replay:
            asked = cases.subjects(replay, options.subjects)
            asked += cases.long_messages(replay, options.messages)
            for case in cases.oldest_first(replay, asked):
                replay.go_to(case.revision)
                kind, choice = choice_of(replay.index(DEFAULT_MODEL), case)
                choices[kind].append(choice)
    weights = json.loads(scoring.WEIGHTS_FILE.read_text())
    for kind, theirs in choices.items():
        fitted = FIT_FILES[kind](theirs, ["others", "meaning"], penalty=1)
        meaning = round(fitted.get("meaning", 0) / fitted["others"], 3)
        weights[f"{kind} embeddings"] = {"meaning": meaning}
        print(f"{kind}: {meaning}, from {len(theirs)} cases")
    scoring.WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
