"""Fits the weights of routing and packs, in two steps.

Run: .venv/bin/python bench/owners/fit_routing.py gather WORK [--reports FILE] REPO…
     .venv/bin/python bench/owners/fit_routing.py fit WORK

`gather` replays each repository, and saves the signals of its cases in the folder WORK. `fit`
writes owners/weights.json from all of them. For each repository it also writes WORK/NAME.json from
the others alone, which `reports.py --held-out WORK` and `routing.py --held-out WORK` measure with.
"""

import argparse
import json
import pickle
from dataclasses import dataclass
from pathlib import Path

import cases
import numpy as np
from regression import Choice, fit_any, fit_chance, fit_choice, log_shares, matrix
from replay import replaying

from beekeep.owners import scoring
from beekeep.owners.graph.listing import role_of
from beekeep.owners.search import ranking, request, routing

REAL_REPORT = 4  # counts as this many commit messages, which are written with the fix in hand
PENALTY = 10
FINAL = ["file", "all_sections", "best_section"]
# A line names the heart of a commit, and says nothing of the files that changed along with it.
FIT_FILES = {"line": fit_any, "report": fit_choice}


@dataclass
class Example:
    kind: str
    weight: float
    paths: list
    names: list
    files: np.ndarray
    edited: np.ndarray
    source: np.ndarray
    zones: list
    """For each file, the names of the zones that hold it, without the root."""
    section_names: list
    sections: np.ndarray
    section_file: np.ndarray
    """The number of each section's file."""
    section_edits: np.ndarray

    @property
    def right(self):
        """A report is about the source, though its fix also edits tests and change logs."""
        in_source = self.edited & self.source
        return in_source if self.kind == "report" and in_source.any() else self.edited


def example_of(index, case, weight):
    asked = request.read(case.text)
    ranked = ranking.rank_files(index.store, asked, {})
    paths = list(ranked.files)[:300]
    shortlist = ranking.shortlist(index.store, paths)
    found = ranking.read(index.store, index.git.root, asked, ranked.places, shortlist).signals
    if not found:
        return None
    names, section_names = list(ranked.signals[paths[0]]), list(next(iter(found.values())))
    edits = [sum(s.first <= n <= s.last for n in case.edited.get(s.path, ())) for s in found]
    return Example(
        *(ranked.kind, weight, paths, names),
        matrix(map(ranked.signals.get, paths), names),
        np.array([path in case.edited for path in paths]),
        np.array([role_of(path) == "source" for path in paths]),
        [index.zones_of(path)[:-1] for path in paths],
        section_names,
        matrix(found.values(), section_names),
        np.array([paths.index(section.path) for section in found]),
        np.array(edits, float),
    )


def gather(options):
    reports = cases.read_reports(options.reports) if options.reports else {}
    options.work.mkdir(parents=True, exist_ok=True)
    for repo in options.repos:
        with replaying(repo) as replay:
            weighted = dict.fromkeys(map(id, real := reports.get(repo.name, [])), REAL_REPORT)
            asked = real + cases.subjects(replay, options.subjects)
            asked += cases.long_messages(replay, options.messages)
            examples = []
            for case in cases.oldest_first(replay, asked):
                replay.go_to(case.revision)
                examples.append(example_of(replay.index(), case, weighted.get(id(case), 1)))
        saved = [vars(example) for example in examples if example]
        (options.work / f"{repo.name}.pickle").write_bytes(pickle.dumps(saved))
        print(f"{repo.name}: {len(saved)} cases", flush=True)


def section_rows(example, files):
    return np.column_stack([example.sections, files[example.section_file]])


def final_rows(example, files, sections):
    """Return the numbers of the files that were read, and their signals as `FINAL` names them."""
    read = np.unique(example.section_file)
    theirs = [np.exp(sections[example.section_file == number]) for number in read]
    rows = [(files[n], np.log(s.sum()), np.log(s.max())) for n, s in zip(read, theirs, strict=True)]
    return read, np.array(rows, np.float32)


def zone_cases(example, shares):
    mass, right = {}, set()
    for zones, share, edited in zip(example.zones, shares.tolist(), example.right, strict=True):
        right.update(zones if edited else ())
        for zone in zones:
            mass[zone] = mass.get(zone, 0) + share
    spread = routing.spread_of(shares.tolist())
    for zone in example.zones[shares.argmax()]:
        yield routing.zone_signals(mass[zone], spread), zone in right, example.weight


def fit_kind(examples, fit_files):
    """Fit each step to what the steps before it make of the same cases."""
    names, section_names = examples[0].names, [*examples[0].section_names, "file"]
    choices = [Choice(e.files, e.right, e.weight) for e in examples]
    # Most requests are for source files, so the order among those is fitted twice.
    choices += [Choice(e.files[e.source], e.right[e.source], e.weight) for e in examples]
    fitted = {"files": fit_files(choices, names, PENALTY)}
    fitted["files"].pop("meaning", None)  # which has a weight of its own
    files = [log_shares(e.files, names, fitted["files"]) for e in examples]
    choices = [
        Choice(section_rows(e, f), e.section_edits * e.right[e.section_file], e.weight)
        for e, f in zip(examples, files, strict=True)
    ]
    fitted["sections"] = fit_choice(choices, section_names, PENALTY)
    finals = [
        final_rows(e, f, log_shares(choice.rows, section_names, fitted["sections"]))
        for e, f, choice in zip(examples, files, choices, strict=True)
    ]
    choices = [
        Choice(rows, e.right[read], e.weight)
        for e, (read, rows) in zip(examples, finals, strict=True)
    ]
    fitted["final"] = fit_files(choices, FINAL, PENALTY)
    zones = []
    for example, shares, (read, rows) in zip(examples, map(np.exp, files), finals, strict=True):
        shares[read] = shares[read].sum() * np.exp(log_shares(rows, FINAL, fitted["final"]))
        zones += zone_cases(example, shares)
    return fitted | {"zone": fit_chance(zones, penalty=1)}


def fit(options):
    by_repo = {
        file.stem: [Example(**each) for each in pickle.loads(file.read_bytes())]
        for file in sorted(options.work.glob("*.pickle"))
    }
    weights = json.loads(scoring.WEIGHTS_FILE.read_text())
    for left_out in (*by_repo, None):
        examples = [each for name, own in by_repo.items() if name != left_out for each in own]
        for kind, fit_files in FIT_FILES.items():
            fitted = fit_kind([each for each in examples if each.kind == kind], fit_files)
            weights |= {f"{kind} {step}": each for step, each in fitted.items()}
        target = options.work / f"{left_out}.json" if left_out else scoring.WEIGHTS_FILE
        target.write_text(json.dumps(weights, indent=2) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(required=True)
    for step in (fit, gather):
        command = steps.add_parser(step.__name__)
        command.add_argument("work", type=Path)
        command.set_defaults(run=step)
    command.add_argument("repos", nargs="+", type=Path)
    command.add_argument("--reports", type=Path, help="real reports, as reports.py takes them")
    command.add_argument("--subjects", type=int, default=100, help="from each repository")
    command.add_argument("--messages", type=int, default=60, help="long ones, likewise")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
