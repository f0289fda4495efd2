"""`FILE:` and `DELETE:` blocks, by which a model with no tools returns whole files."""

import re
from collections.abc import Mapping
from pathlib import Path

from ...common.text import fenced, well_formed
from .checkouts import Refused, is_within

Files = Mapping[str, str | bytes | None]
"""Contents by path. None deletes the file."""

_FILE = re.compile(
    r"^FILE: *(?P<path>[^\n]+)\n+(?P<fence>`{3,})[^\n`]*\n(?P<text>.*?)^(?P=fence)[ \t]*$"
    r"|^DELETE: *(?P<gone>[^\n]+)",
    re.MULTILINE | re.DOTALL,
)


def read(answer: str) -> Files:
    found = _FILE.finditer(answer)
    return {(each["path"] or each["gone"]).strip(" `\r"): each["text"] for each in found}


def show(files: Files) -> str:
    return "\n\n".join(
        f"DELETE: {path}"
        if text is None
        else f"FILE: {path}\n" + fenced(_text(text).removesuffix("\n"))
        for path, text in files.items()
    )


def write(root: Path, files: Files) -> None:
    """Write or delete the files. If any path leads outside `root`, nothing is written."""
    if outside := [name for name in files if not is_within(root, name)]:
        raise Refused(f"{outside[0][:200]!r} is outside the repository")
    for name, text in files.items():
        try:
            if text is None:
                (root / name).unlink(missing_ok=True)
            else:
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                data = text if isinstance(text, bytes) else well_formed(text).encode()
                (root / name).write_bytes(data)
        except OSError as error:
            raise Refused(f"{name[:200]!r} cannot be written: {error.strerror}") from None


def _text(content: str | bytes) -> str:
    return content if isinstance(content, str) else content.decode(errors="replace")
