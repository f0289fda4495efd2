"""Reads a file that an agent wants to send. We can read more than it may, hence the checks."""

import os
import stat
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from ..common.redaction import Redactor
from ..proxy.sandbox import Sandbox

MAX_BYTES = 10 * 2**20


class NotSendable(Exception):
    """Says why, in words that may be posted."""


def read(path: str, folders: Sequence[Path], sandbox: Sandbox) -> bytes:
    """`path` is absolute, or relative to the first of the agent's `folders`."""
    try:
        real = Path(os.path.realpath(folders[0] / path))
        roots = [each.resolve() for each in folders]
        if (root := next(filter(real.is_relative_to, roots), None)) is None:
            raise NotSendable("it is outside the agent's own folder")
        if sandbox.hides(real) or _has_dot(real.relative_to(root)):
            raise NotSendable("it is a hidden file")
        return _read_without_links(root, real.relative_to(root).parts)
    except OSError as error:
        raise NotSendable(f"it cannot be read ({error.strerror})") from None
    except ValueError:
        raise NotSendable("that is not a path") from None


def is_own_and_visible(path: str, folder: Path) -> bool:
    """Say whether a path, by its name alone, is inside the folder and not hidden."""
    named = Path(os.path.normpath(folder / path))
    return named.is_relative_to(folder) and not _has_dot(named.relative_to(folder))


def checked(data: bytes, redact: Redactor) -> bytes:
    """Return a file's content with secrets masked, which only text allows."""
    if not data:
        raise NotSendable("it is empty")
    if len(data) > MAX_BYTES:
        raise NotSendable(f"it is larger than {MAX_BYTES // 2**20} MiB")
    text = data.decode(errors="surrogateescape")
    if "\0" not in text:
        return redact(text).encode(errors="surrogateescape")
    bare = text.replace("\0", "")  # so that a secret in UTF-16 is found too
    if redact(bare) != bare:
        raise NotSendable("it holds a secret, and is not a text in which that could be masked")
    return data


def _has_dot(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _read_without_links(root: Path, parts: Sequence[str]) -> bytes:
    """The agent could swap any part of the path for a link after it was checked."""
    flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
    with ExitStack() as stack:
        descriptor: int | None = None
        for part in (str(root), *parts):
            descriptor = os.open(part, flags, dir_fd=descriptor)
            stack.callback(os.close, descriptor)
        assert descriptor is not None
        if not stat.S_ISREG(os.fstat(descriptor).st_mode):
            raise NotSendable("it is not a regular file")
        with os.fdopen(descriptor, "rb", closefd=False) as file:
            return file.read(MAX_BYTES + 1)
