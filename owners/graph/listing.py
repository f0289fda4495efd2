"""Which files a repository has, and what part each plays."""

import os
import re
import stat
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from .git import Git, decode
from .languages import grammar_of

LARGEST_FILE = 1 << 20

Role = Literal["source", "test", "prose", "other"]

_VENDORED = re.compile(
    rb"(?:^deps|(?:^|/)(?:vendor|node_modules|third[-_]?party|site-packages))(?:/|\Z)"
)
_TEST = re.compile(
    r"(^|/)(tests?|tests-[^/]*|__tests__|spec|testdata|bench(es|marks?)?|examples?)/"
    r"|[._-](test|spec|test-d|tst)\.|(^|/)test_|[a-z]Tests?\.\w+$"
)
_PROSE = re.compile(r"\.(md|mdx|rst|txt|adoc)$|(^|/)(docs?|Documentation)/|(^|/)README$")
_UNPARSED_SOURCE = re.compile(r"\.(S|s|pl|lua|kt|swift|scala|exs?|erl|hs|ml|zig|dart|vue|sql|tcl)$")


def names_in(git: Git) -> list[bytes]:
    """List what is tracked or could be."""
    names = _not_ignored(git)
    if not names and git.stand_in:  # source packages may ship a .gitignore that covers everything
        names = git.names("--others")
    return names


def look_at(
    git: Git, names: list[bytes], hidden: Sequence[Path] = ()
) -> tuple[dict[str, int], dict[str, str]]:
    """Return each file's stamp, which differs whenever it does, and why any is not to be read.

    No link is followed, so none can loop or lead outside.
    """
    vendored = _vendored(git, names)
    covers = tuple(os.fsencode(path.resolve()).rstrip(b"/") + b"/" for path in hidden)
    top = os.fsencode(git.root)
    stamps, skipped = {}, {}
    folder = os.open(git.root, os.O_RDONLY)
    try:
        for name, path in zip(names, decode(b"\0".join(names)).split("\0"), strict=False):
            try:
                found = os.lstat(name, dir_fd=folder)
            except OSError:
                continue
            if not stat.S_ISREG(found.st_mode):
                reason = "submodule" if stat.S_ISDIR(found.st_mode) else "link"
            elif covers and (b"%s/%s/" % (top, name)).startswith(covers):
                reason = "hidden"
            elif name in vendored:
                reason = "vendored"
            elif found.st_size > LARGEST_FILE:
                reason = "huge"
            else:
                # Moving a folder changes no time of the files in it, so the inode counts too.
                stamps[path] = hash((found.st_size, found.st_ctime_ns, found.st_ino))
                continue
            stamps[path.rstrip("/")], skipped[path.rstrip("/")] = 0, reason
    finally:
        os.close(folder)
    return stamps, skipped


def count_ignored(git: Git) -> int:
    """Count what .gitignore leaves out, a whole folder as one."""
    ignored = git.names("--others", "--ignored", "--exclude-standard", "--directory")
    return 0 if ignored and git.stand_in and not _not_ignored(git) else len(ignored)


def read(root: Path, path: str) -> bytes | None:
    """Return a plain file's bytes, or None if it has gone, is too large or is reached by a link."""
    full = f"{root}/{path}"
    try:
        number = os.open(full, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    except OSError:
        return None
    try:
        found = os.fstat(number)
        # Asked of the open file, so that a folder cannot be swapped for a link in between.
        inside = os.readlink(f"/proc/self/fd/{number}") == full  # noqa: PTH115
        plain = inside and stat.S_ISREG(found.st_mode) and found.st_size <= LARGEST_FILE
        return os.read(number, found.st_size) if plain else None
    except OSError:
        return None
    finally:
        os.close(number)


def read_lines(root: Path, path: str) -> list[str]:
    """Split as git and tree-sitter number lines, which `splitlines` does not."""
    text = (read(root, path) or b"").decode(errors="replace").replace("\r\n", "\n")
    return text.removesuffix("\n").split("\n") if text else []


def role_of(path: str) -> Role:
    if _TEST.search(path):
        return "test"
    if _PROSE.search(path):
        return "prose"
    return "source" if grammar_of(path) or _UNPARSED_SOURCE.search(path) else "other"


def folder_of(path: str) -> str:
    """Return `a/b/` for `a/b/c` and for `a/b/c/`, and nothing at the top."""
    return path[: path.rfind("/", 0, -1) + 1]


def stem_of(path: str) -> str:
    """Return the name that a file goes by: `reply` for `lib/reply.test.js` or `reply/index.js`."""
    *folders, name = path.rstrip("/").split("/")
    stem = name.lstrip(".").partition(".")[0] or name
    return folders[-1] if folders and stem in ("index", "mod", "__init__") else stem


def _not_ignored(git: Git) -> list[bytes]:
    return git.names("--cached", "--others", "--exclude-standard")


def _vendored(git: Git, names: list[bytes]) -> set[bytes]:
    folders = {name.rpartition(b"/")[0] for name in names}
    theirs = {folder for folder in folders if _VENDORED.search(folder)}
    within = {name for name in names if name.rpartition(b"/")[0] in theirs} if theirs else set()
    return within | _marked_vendored(git, names)


def _marked_vendored(git: Git, names: list[bytes]) -> set[bytes]:
    if b"linguist-vendored" not in (read(git.root, ".gitattributes") or b""):
        return set()
    asked = ("check-attr", "-z", "--stdin", "linguist-vendored")
    said = git.run(*asked, fed=b"\0".join(names)).split(b"\0")
    values = zip(said[::3], said[2::3], strict=False)
    return {name for name, value in values if value in (b"set", b"true")}
