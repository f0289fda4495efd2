"""Keeps ssh working in the sandbox.

ssh requires ~/.ssh/config, and every file that a config includes, to belong to root or to the user.
In a user namespace, root's files appear to belong to `nobody`. So the sandbox mounts copies that
the user owns over them.
"""

import glob
import os
import pwd
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from ..common.text import digest

_SYSTEM = Path("/etc/ssh/ssh_config")
_INCLUDE = re.compile(r"^[ \t]*include[ \t=]+(.*)", re.IGNORECASE | re.MULTILINE)


def copies(folder: Path) -> dict[Path, Path]:
    """Copy into `folder` each file that ssh would refuse. Map each original to its copy."""
    if os.geteuid() == 0:  # bubblewrap then makes no user namespace
        return {}
    home, texts = _home(), dict[Path, bytes]()
    for top in (_SYSTEM, home / ".ssh/config"):
        _read(top, top.parent, home, texts)
    texts.pop(_SYSTEM.resolve(), None)  # the one file whose owner ssh does not check
    made = {}
    for path, text in texts.items():
        with suppress(OSError):
            # Copy only what ssh accepts outside the sandbox: root's, and writable by no one else.
            if (status := path.stat()).st_uid == 0 and not status.st_mode & 0o022:
                made[path] = _copy(text, folder)
    return made


def _home() -> Path:
    """Return the account's home folder, which ssh uses whatever HOME says."""
    try:
        return Path(pwd.getpwuid(os.getuid()).pw_dir)
    except KeyError:
        return Path("/")


def _read(path: Path, base: Path, home: Path, texts: dict[Path, bytes]) -> None:
    with suppress(OSError, RuntimeError, ValueError):  # ssh will report a broken file itself
        if (path := path.resolve()) not in texts and path.is_file():
            texts[path] = path.read_bytes()
            for included in _includes(os.fsdecode(texts[path]), base, home):
                _read(included, base, home, texts)


def _includes(text: str, base: Path, home: Path) -> Iterator[Path]:
    for line in _INCLUDE.findall(text):
        for word in shlex.split(line, comments=True):
            pattern = home / word[2:] if word.startswith("~/") else base / word
            yield from map(Path, glob.glob(str(pattern)))  # noqa: PTH207


def _copy(text: bytes, folder: Path) -> Path:
    """Name the copy by its content, so that the copy in a running sandbox never changes."""
    copy = folder / digest(text.hex())
    if not copy.exists():
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
        with NamedTemporaryFile(dir=folder, delete=False) as temporary:
            temporary.write(text)
        Path(temporary.name).replace(copy)
    return copy
