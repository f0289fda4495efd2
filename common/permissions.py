"""Whether a tool call is allowed, denied or a matter for a person, by its kind and its command."""

import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Policy = Literal["ask", "allow", "deny"]
Words = Sequence[str]

MAX_COMMAND_CHARS = 20_000

# Only what means the same to every shell: no expansion, glob, substitution or writing to a file.
_TOKEN = re.compile(
    r"""(?P<skip>[ \t]+|(?:2>&1|[12]?>[ ]?/dev/null)(?=[\s;|&]|\Z))
      | (?P<end>&&|\|\||[;|\n])
      | (?P<word>(?:[\w@%+=:,./~^-]|'[^']*'|"[^"$`\\!]*")+)""",
    re.VERBOSE,
)
_SHELL = re.compile(r"(?:/usr)?(?:/bin/)?(?:ba|da|z)?sh")
_RUNS_TEXT = re.compile(r"(?:\S*/)?(?:(?:ba|da|z|k|fi)?sh|eval)")

# For a command: what else counts as the options on the right. A pattern matches one word, with
# `-rf` taken as `-r -f`. Both GNU and git accept the start of a long option for the whole.
_SAME_OPTIONS = (
    ("rm", r"-[rR]|--r[a-z]*", "-r -R --recursive"),
    ("rm", r"-f|--f[a-z]*", "-f --force"),
    *((name, r"-R|--rec[a-z]*", "-R --recursive") for name in ("chmod", "chown", "chgrp")),
    ("git push", r"-f|--force.*|--m[a-z]*|\+.+", "-f --force"),
    ("git push", r"-d|--de[a-z]*|--pru[a-z]*|--m[a-z]*|\+?:.+", "-d --delete"),
    ("git clean", r"-f|--f[a-z]*", "-f --force"),
    ("git branch", r"-[dD]|--d[a-z]*", "-d --delete"),
    ("git branch", r"-[fD]|--forc[a-z]*", "-f --force"),
    ("git branch -d -f", r"-d", "-D"),
)


class Decider(NamedTuple):
    """The rule or the person that allowed or denied an action. A 🔓 has both."""

    rule: str = ""
    person: str = ""


NOBODY = Decider()


@dataclass(frozen=True)
class Rules:
    policy: Policy = "ask"
    allow_kinds: Collection[str] = ()
    deny_kinds: Collection[str] = ()
    allow_commands: Sequence[Words] = ()
    deny_commands: Sequence[Words] = ()

    def judge(self, kind: str, command: str | None) -> Policy:
        return self.explain(kind, command)[0]

    def explain(self, kind: str, command: str | None) -> tuple[Policy, str]:
        """Return the decision, and the roster key that makes it.

        A rule that denies comes first, then one that allows, then the policy.
        """
        if kind in self.deny_kinds:
            return "deny", "deny_kinds"
        parts = parse_command(command) if command else None
        if any(_holds(words, rule) for words in parts or () for rule in self.deny_commands):
            return "deny", "deny_commands"
        if parts is None and kind == "execute" and self.deny_commands:
            return "deny" if self.policy == "deny" else "ask", "permissions"
        if kind in self.allow_kinds:
            return "allow", "allow_kinds"
        if parts and all(map(self._allows, parts)):
            return "allow", "allow_commands"
        return self.policy, "permissions"

    @property
    def need_asking(self) -> bool:
        """They have no effect unless the agent asks before it acts."""
        return self.policy != "allow" or bool(self.deny_kinds or self.deny_commands)

    def forbid(self, kind: str, command: str | None) -> bool:
        """Say whether a deny rule names a call. It is past asking, so a rough reading must do."""
        parts = parse_command(command or "")
        if parts is None:
            unquoted = re.sub(r"""["'\\]""", "", command or "")
            parts = [part.split() for part in re.split(r"[;&|\n`()]", unquoted)]
        named = any(_holds(words, rule) for words in parts for rule in self.deny_commands)
        return named or kind in self.deny_kinds

    def _allows(self, words: Words) -> bool:
        return any(list(words[: len(rule)]) == list(rule) for rule in self.allow_commands)


def parse_command(command: str) -> list[Words] | None:
    """Return the words of each simple command, or None unless we are sure of all of them."""
    if len(command) > MAX_COMMAND_CHARS:
        return None
    parts: list[list[str]] = [[]]
    at = 0
    while at < len(command):
        if (token := _TOKEN.match(command, at)) is None:
            return None
        at = token.end()
        if token["end"]:
            parts.append([])
        elif token["word"]:
            parts[-1] += shlex.split(token["word"])
    unwrapped: list[Words] = []
    for words in filter(None, parts):
        is_wrapper = len(words) == 3 and _SHELL.fullmatch(words[0]) and words[1] in ("-c", "-lc")
        if (inner := parse_command(words[2]) if is_wrapper else [words]) is None:
            return None
        if not is_wrapper and any(_RUNS_TEXT.fullmatch(word) for word in words):
            return None
        unwrapped += inner
    return unwrapped


def _holds(words: Words, rule: Words) -> bool:
    """Match loosely, in any order, so that `sudo /bin/git -C x push -uf` holds `git push -f`."""
    pieces = [piece for word in words for piece in _pieces(word)]

    def is_there(wanted: str) -> bool:
        if wanted.startswith("--"):
            return any(piece.startswith(wanted) for piece in pieces)
        return any(wanted in (piece, piece.rpartition("/")[2]) for piece in pieces)

    for command, spellings, options in _SAME_OPTIONS:
        if all(map(is_there, command.split())) and any(re.fullmatch(spellings, p) for p in pieces):
            pieces += options.split()
    return all(is_there(piece) for word in rule for piece in _pieces(word))


def _pieces(word: str) -> Iterator[str]:
    """Split a word at its spaces, and `-rf` into `-r` and `-f`."""
    for piece in word.split():
        if re.fullmatch(r"-\w+", piece):
            yield from (f"-{letter}" for letter in piece[1:])
        else:
            yield piece
