"""`beekeep eval`."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from ..common import logs
from ..common.errors import ConfigError
from ..common.redaction import Redactor
from ..common.units import format_count
from ..features.evals import commit_cases, experiments, rendering, task_sets
from ..features.evals.boundaries_experiment import BoundarySet
from ..features.evals.build_experiment import BuildSet
from ..features.evals.experiments import EvalOptions, Experiment
from ..features.evals.review_experiment import ReviewSet
from ..features.evals.trials import Record
from ..features.review.checkouts import Repository
from ..roster.loading import Roster
from ..runner.workers import Halted
from .common import load_roster, print_json, print_stderr
from .owners.terminal import print_text
from .workers import run_interruptible


@dataclass(frozen=True)
class EvalArguments:
    """The arguments that every experiment's command takes."""

    roster_path: Path | None
    options: EvalOptions
    as_json: bool

    def roster(self) -> Roster | None:
        """Load the roster, unless a control stands in for its agents."""
        return None if self.options.control else load_roster(self.roster_path)


def run_review(
    arguments: EvalArguments,
    reviewers: Mapping[str, str | None],
    briefs: Path | None,
    votes: int,
    repos: Sequence[str],
) -> int:
    cases = task_sets.load(arguments.options.set_path, ReviewSet)
    roster, sources = arguments.roster(), dict(map(_parse_repo, repos))
    return _run(
        arguments, roster, experiments.review(cases, roster, reviewers, briefs, votes, sources)
    )


def run_cases(folder: Path, path: Path, head: str, count: int) -> None:
    repo = Repository.at(folder)
    name = repo.root.name.replace("=", "-")
    commit_cases.write_set(path, repo, name, head, count)
    run_freeze(path)
    options = ["--set", str(path), "--repo", f"{name}={repo.root}", "--split", "all", "--allow"]
    print(f"To run them: beekeep eval review {shlex.join(options)}")


def run_build(
    arguments: EvalArguments, agent: str | None, repos: Sequence[str], budget: int
) -> int:
    tasks = task_sets.load(arguments.options.set_path, BuildSet)
    sources = dict(map(_parse_repo, repos))
    return _run(arguments, arguments.roster(), experiments.build(tasks, agent, sources, budget))


def run_boundaries(arguments: EvalArguments, agent: str | None) -> int:
    sizes = task_sets.load(arguments.options.set_path, BoundarySet)
    return _run(arguments, arguments.roster(), experiments.boundaries(sizes, agent))


def run_freeze(path: Path) -> None:
    logs.configure("error", "console", Redactor())
    frozen = run_interruptible(lambda: experiments.freeze(path))
    tasks = format_count(len(frozen.tasks), "task")
    print(f"Froze {tasks}, the claim and its rule as {frozen.hash[:12]}.")


def _run(arguments: EvalArguments, roster: Roster | None, experiment: Experiment) -> int:
    options = arguments.options
    if roster is None:  # otherwise load_roster has configured the log
        logs.configure("error", "console", Redactor())
    report = run_interruptible(
        lambda: experiments.run(experiment, options, roster, _print_progress, print_stderr)
    )
    if arguments.as_json:
        print_json(asdict(report))
    else:
        where = f"The records, this report and a chart are in {options.out}."
        print_text(f"{rendering.text(report)}\n\n{where}")
    return Halted.exit_code if "error" in report.counts else 0


def _parse_repo(argument: str) -> tuple[str, Repository]:
    name, _, folder = argument.partition("=")
    if not folder:
        raise ConfigError(f"--repo {argument} names no folder", remedy="Write it as NAME=FOLDER")
    return name, Repository.at(Path(folder).expanduser())


def _print_progress(record: Record, is_reused: bool) -> None:
    reused = ", from an earlier run" if is_reused else ""
    print_stderr(f"{record.task} {record.arm} run {record.run}: {record.status}{reused}")
