"""Runs git, to read only.

An agent can write to a repository's own settings, so no program that they name is ever run.
"""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...common.errors import ConfigError, OperatorError
from ...common.text import one_line

_SETTINGS = {
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.quotePath": "true",
    "diff.autoRefreshIndex": "false",
    "log.showSignature": "false",
    "log.showRoot": "true",
    "log.follow": "false",
}
_OWN_VARIABLES = {"GIT_OPTIONAL_LOCKS": "0", "GIT_ALLOW_PROTOCOL": "", "LC_ALL": "C"}
# A hook sets these for its own repository, which need not be the one that we were given.
_FOREIGN_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")


class GitFailed(OperatorError):
    def __init__(self, root: Path, said: str) -> None:
        super().__init__(
            f"git cannot read {root}: {one_line(said, 400).rstrip('.')}",
            remedy="Mend what it says; `git status` and `git fsck` there may tell more",
        )
        self.said = said


@dataclass(frozen=True)
class Git:
    root: Path
    stand_in: Path | None = None
    """An empty repository, through which git lists a folder that is in none."""

    @classmethod
    def at(cls, root: Path, cache: Path) -> "Git":
        git = cls(root)
        try:
            inside, _, prefix = git.text(
                "rev-parse", "--is-inside-work-tree", "--show-prefix"
            ).partition("\n")
        except GitFailed as failure:
            if "not a git repository" not in failure.said:
                raise
        else:
            if inside != "true":
                raise ConfigError(
                    f"{root} is a git directory without files checked out",
                    remedy="Name a clone of it",
                )
            if not prefix or not git.maybe("check-ignore", "."):
                return git
        stand_in = cache / "empty.git"
        if not (stand_in / "objects").exists():
            cls(cache).run("init", "--quiet", "--bare", "--template=", stand_in.name)
        return cls(root, stand_in)

    def run(
        self, *arguments: str, settings: Mapping[str, str] | None = None, fed: bytes = b""
    ) -> bytes:
        env = {k: v for k, v in os.environ.items() if k not in _FOREIGN_VARIABLES} | _OWN_VARIABLES
        if self.stand_in:
            env |= {"GIT_DIR": str(self.stand_in), "GIT_WORK_TREE": str(self.root)}
        chosen = {**_SETTINGS, **(settings or {})}
        theirs = int(env.get("GIT_CONFIG_COUNT") or 0)
        env["GIT_CONFIG_COUNT"] = str(theirs + len(chosen))
        for number, (key, value) in enumerate(chosen.items(), theirs):
            env |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        try:
            done = subprocess.run(
                ["git", "-C", str(self.root), *arguments],
                env=env,
                input=fed,
                capture_output=True,
            )
        except FileNotFoundError:
            raise ConfigError("git is not on PATH", remedy="Install it") from None
        if done.returncode:
            raise GitFailed(self.root, decode(done.stderr))
        return done.stdout

    def text(self, *arguments: str) -> str:
        return decode(self.run(*arguments)).strip()

    def maybe(self, *arguments: str) -> str | None:
        """Ask a question to which git says no by failing."""
        try:
            return self.text(*arguments)
        except GitFailed:
            return None

    def names(self, *arguments: str) -> list[bytes]:
        return self.run("ls-files", "-z", *arguments).split(b"\0")[:-1]

    def commit(self, revision: str) -> str | None:
        """Return the id of the commit that a user's text names, if it names one."""
        if not revision.isprintable():
            return None
        found = self.maybe("rev-parse", "--verify", "--quiet", "--end-of-options", revision)
        if found and found.isalnum():
            return self.maybe("rev-parse", "--verify", "--quiet", f"{found}^{{commit}}")
        return None

    def diff(self, *arguments: str) -> bytes:
        """Compare with the files on disk, which would otherwise pass through any filters."""
        keys = os.fsdecode(self.run("config", "-z", "--list", "--name-only")).split("\0")
        off = {key: "" for key in keys if key.startswith("filter.")}
        plain = (
            "--no-ext-diff",
            "--no-textconv",
            "--no-color",
            "--ignore-submodules",
            "--relative",
        )
        return self.run("diff", *plain, *arguments, "--", settings=off)


def decode(data: bytes) -> str:
    """Keep bytes that are not UTF-8 apart, in a form that can be stored and printed."""
    return data.decode(errors="backslashreplace")
