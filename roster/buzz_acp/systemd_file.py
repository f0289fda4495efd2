"""Reads units and environment files by the grammar of systemd.syntax(7) and systemd.exec(5). Pure.

systemd skips a line that it cannot read. These functions refuse it, so that no setting is lost.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .errors import NotAnAssignment, Unreadable

_QUOTED = r"""'[^']*'|"(?:[^"\\]|\\.)*\""""
_BLANK_OR_COMMENT = re.compile(r"[ \t]*(?:[#;][^\n]*)?(?:\n|\Z)")
# Quotes count only until the first character that is outside any.
_VARIABLE = re.compile(
    rf"""[ \t]*(?P<name>[A-Za-z_][A-Za-z0-9_]*)[ \t]*=[ \t]*+
    (?P<quoted>(?:(?:{_QUOTED})[ \t]*+)*+)(?!['"])
    (?P<bare>(?:[ \t]*+(?:[^ \t\n\\]|\\.|\\\Z))*+)[ \t]*(?:\n|\Z)""",
    re.DOTALL | re.VERBOSE,
)
_IN_QUOTES = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_WORD = re.compile(rf"""(?:[^ \t'"\\]|\\.|{_IN_QUOTES})+""")
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|[0-3][0-7]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_ESCAPED = dict(zip("abfnrtvs\\\"'", "\a\b\f\n\r\t\v \\\"'", strict=True))


class Setting(NamedTuple):
    line: int
    key: str
    value: str


def read_assignments(text: str) -> dict[str, str]:
    """Read a file that `EnvironmentFile=` names. Nothing in it is expanded."""
    found, at = {}, 0
    while at < len(text):
        if variable := _VARIABLE.match(text, at):
            quoted = "".join(map(_unquoted, re.findall(_QUOTED, variable["quoted"], re.DOTALL)))
            bare = re.sub(r"\\(?:\n|\Z|(.))", r"\1", variable["bare"])
            found[variable["name"]] = quoted + bare
        if not (read := variable or _BLANK_OR_COMMENT.match(text, at)):
            raise NotAnAssignment(text.count("\n", 0, at) + 1)
        at = read.end()
    return found


def service_settings(text: str) -> Iterator[Setting]:
    """Yield the settings of a unit's [Service] section, in order."""
    section = ""
    for line, whole in _joined_lines(text):
        key, equals, value = whole.partition("=")
        if whole.startswith("["):
            section = whole
        elif section == "[Service]" and equals:
            yield Setting(line, key.strip(), value.strip())
        elif section == "[Service]" and whole:
            raise NotAnAssignment(line)


def words_of(setting: Setting, specifiers: Mapping[str, str]) -> list[str]:
    """Split a value into words, and resolve their quotes, escapes and specifiers."""
    if _WORD.sub("", setting.value).strip():
        raise Unreadable(setting.line, "has a quote that is not closed", remedy="Close it")
    words = []
    for word in _WORD.findall(setting.value):
        bare = re.sub(rf"(\\.)|{_IN_QUOTES}", lambda part: part[1] or part[0][1:-1], word)
        words.append(resolved(setting._replace(value=_unescaped(setting.line, bare)), specifiers))
    return words


def resolved(setting: Setting, specifiers: Mapping[str, str]) -> str:
    """Return the value with each specifier, such as %h, replaced."""

    def replace(found: re.Match[str]) -> str:
        if found[1] == "%":
            return "%"
        if found[1] not in specifiers:
            problem = f"has {found[0]}, whose value the import cannot tell"
            remedy = "Write the value there, or %% for a percent sign"
            if found[1] in "iI":
                remedy = "Name the instance, as in buzz-acp@scout.service"
            raise Unreadable(setting.line, problem, remedy=remedy)
        return specifiers[found[1]]

    return re.sub(r"%([A-Za-z0-9%])", replace, setting.value)


def with_variables(words: list[str], variables: Mapping[str, str]) -> list[str]:
    """Expand a command's words: `${NAME}` stays in its word, and a lone `$NAME` is split."""

    def replace(found: re.Match[str]) -> str:
        return variables.get(found[1], "") if found[1] else "$"

    expanded = []
    for word in words:
        if re.fullmatch(r"\$\w+", word):
            for each in _WORD.findall(variables.get(word[1:], "")):
                expanded.append(re.sub(_IN_QUOTES, lambda part: part[0][1:-1], each))
        else:
            expanded.append(re.sub(r"\$\$|\$\{(\w+)\}", replace, word))
    return expanded


def _joined_lines(text: str) -> Iterator[tuple[int, str]]:
    """A backslash at the end of a line stands for a space, and comments may come between."""
    first, joined = 0, ""
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if line.lstrip().startswith(("#", ";")):
            continue
        first = first if joined else number
        if (len(line) - len(line.rstrip("\\"))) % 2:
            joined += line[:-1] + " "
        else:
            yield first, (joined + line).strip()
            joined = ""


def _unquoted(part: str) -> str:
    return part[1:-1] if part[0] == "'" else re.sub(r'\\(?:\n|(["\\`$]))', r"\1", part[1:-1])


def _unescaped(line: int, word: str) -> str:
    def replace(found: re.Match[str]) -> str:
        code = found[1]
        if len(code) == 1:
            return _ESCAPED[code]
        if code[0] in "uU":
            return chr(int(code[1:], 16))
        byte = int(code[1:], 16) if code[0] == "x" else int(code, 8)
        return bytes([byte]).decode(errors="surrogateescape")

    try:
        # Several escaped bytes may make up one character.
        return _ESCAPE.sub(replace, word).encode(errors="surrogateescape").decode()
    except (KeyError, ValueError, OverflowError):
        remedy = "Write two backslashes for one"
        raise Unreadable(line, "has an escape that systemd does not know", remedy=remedy) from None
