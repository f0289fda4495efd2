"""Opens an index behind a progress bar, and prints what came of it."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ...owners import Index, Settings, open_index

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_WORTH_A_BAR = 50


@contextmanager
def opened(repo: Path, settings: Settings | None = None) -> Iterator[Index]:
    with ExitStack() as stack:
        with ExitStack() as indexing:

            @cache
            def bar() -> "tuple[Progress, TaskID]":
                from rich.console import Console
                from rich.progress import Progress

                shown = Progress(console=Console(stderr=True), transient=True)
                return indexing.enter_context(shown), shown.add_task("")

            def progress(stage: str, done: int, total: int) -> None:
                if sys.stderr.isatty() and (total >= _WORTH_A_BAR or bar.cache_info().currsize):
                    shown, task = bar()
                    shown.update(task, description=stage, completed=done, total=total)

            index = stack.enter_context(open_index(repo, settings, progress=progress))
        yield index


def show(text: str) -> None:
    """Print text from a repository, which must not steer a terminal."""
    print(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text) if sys.stdout.isatty() else text)


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2))
