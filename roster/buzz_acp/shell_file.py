"""Reads a file of variables as a POSIX shell would source it, and runs nothing. Pure.

The standard library's `shlex` will not do: it forgets which quotes a `$` was in, keeps the line
break of a continued line, and starts a comment in the middle of a word.
"""

import re
from collections.abc import Iterator, Mapping

from .errors import NotAnAssignment, Unreadable

_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_ASSIGNMENT = re.compile(rf"({_NAME})=")
_REFERENCE = re.compile(rf"\$(?:((?!\d)(?:[A-Za-z0-9_]|\\\n)+)|\{{({_NAME})\}})")
_BLANKS = re.compile(r"(?:[ \t]|\\\n)*(?:#[^\n]*)?")
_WORD = re.compile(r"""(?:[^ \t\n;&|<>()'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+""", re.DOTALL)
_PART = re.compile(r"""'[^']*'|"(?:[^"\\]|\\.)*"|(?:[^'"\\]|\\.)+""", re.DOTALL)
_ESCAPE_OR_EXPANSION = re.compile(rf"\\.|{_REFERENCE.pattern}|\$(?:\\\n)*[^\s/.,:%]|`", re.DOTALL)
_HOME_SIGN = re.compile(r"\\.|(?:^|(?<=:))~[^/:]*", re.DOTALL)
_OPTION = re.compile(r"[-+][aeuxo]+|allexport|errexit|nounset|pipefail")
_MAX_VALUE_CHARS = 128 * 1024  # Linux starts no program with a longer variable


class NeedsShell(Unreadable):
    def __init__(self, line: int, what: str = "an expansion or a command") -> None:
        remedy = "The import runs nothing, so write the value itself there, in single quotes"
        super().__init__(line, f"needs a shell to work out {what}", remedy=remedy)


def read_assignments(text: str, inherited: Mapping[str, str]) -> dict[str, str]:
    """Return what the file sets, exported or not. `inherited` is what `$NAME` may also mean."""
    found: dict[str, str] = {}
    for line, words in _commands(text):
        verb, *rest = words
        if verb == "set" and rest and all(map(_OPTION.fullmatch, rest)):
            continue
        if verb == "unset" and all(re.fullmatch(_NAME, word) for word in rest):
            found = {name: value for name, value in found.items() if name not in rest}
        elif verb == "export":
            # A command's arguments are all expanded before it sets any of them.
            known = {**inherited, **found}
            settings = (word for word in rest if not re.fullmatch(_NAME, word))
            found.update(_assignment(line, word, known) for word in settings)
        else:
            for word in words:
                found.update([_assignment(line, word, {**inherited, **found})])
    return found


def _commands(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each command's line and its words, which keep their quotes."""
    began = at = 0
    line, words = 1, list[str]()
    while True:
        at = blanks.end() if (blanks := _BLANKS.match(text, at)) else at
        if word := _WORD.match(text, at):
            words.append(word[0])
            at = word.end()
        elif text[at : at + 1] in ("", "\n") or (words and text[at] == ";"):
            if words:
                yield line, words
            if at == len(text):
                return
            line += text.count("\n", began, at + 1)
            began = at = at + 1
            words = []
        elif text[at] == "(" and text[at - 1 : at] == "$":
            raise NeedsShell(line)
        else:
            raise NotAnAssignment(line)


def _assignment(line: int, word: str, known: Mapping[str, str]) -> tuple[str, str]:
    if not (start := _ASSIGNMENT.match(word)):
        raise NotAnAssignment(line)
    parts, value = _PART.findall(word, start.end()), ""
    for index, part in enumerate(parts):
        if part[0] == "'":
            value += part[1:-1]
        elif part[0] == '"':
            value += _expanded(line, part[1:-1], known, quoted=True)
        else:
            part = re.sub(r"\\\n|(\\.)", r"\1", part)  # continued lines are joined first
            is_first, is_last = index == 0, index == len(parts) - 1
            if not is_last and re.search(r"(?<!\\)(?:\\\\)*\$\Z", part):
                raise NeedsShell(line, "$'…', which shells read differently")
            _refuse_braces(line, part)
            plain = _with_home(line, part, is_first=is_first, is_last=is_last)
            value += _expanded(line, plain, known, quoted=False)
        if len(value) > _MAX_VALUE_CHARS:
            raise Unreadable(line, "sets a value of more than 128 KiB", remedy="Shorten it")
    return start[1], value


def _refuse_braces(line: int, part: str) -> None:
    """After `export`, bash makes several words of {a,b} and {1..3}, and other shells do not."""
    if re.search(r"(?<![$\\])\{[^{}]*(?:,|\.\.)", part):
        raise NeedsShell(line, "{…}, which shells read differently")


def _with_home(line: int, part: str, *, is_first: bool, is_last: bool) -> str:
    """Write `${HOME}` for each `~` that starts the value, or follows a colon in it."""

    def replace(found: re.Match[str]) -> str:
        runs_into_quotes = found.end() == len(part) and not is_last
        if found[0][0] == "\\" or (found.start() == 0 and not is_first) or runs_into_quotes:
            return found[0]
        if found[0] != "~":
            raise NeedsShell(line, "the folder that ~ names")
        return "${HOME}"

    return _HOME_SIGN.sub(replace, part)


def _expanded(line: int, text: str, known: Mapping[str, str], *, quoted: bool) -> str:
    def replace(found: re.Match[str]) -> str:
        if found[0] == "\\\n":
            return ""
        if found[0][0] == "\\":
            return found[0] if quoted and found[0][1] not in '$`"\\' else found[0][1]
        name = (found[1] or found[2] or "").replace("\\\n", "")
        if not name:
            raise NeedsShell(line)
        if name not in known:
            raise NeedsShell(line, "a variable that the file does not set")
        return known[name]

    return _ESCAPE_OR_EXPANSION.sub(replace, text)
