"""Whether a tool call is allowed, denied or a matter for a person, by its kind and its command."""

import re
import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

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


@dataclass(frozen=True)
class Rules:
    policy: Policy = "ask"
    allow_kinds: Collection[str] = ()
    deny_kinds: Collection[str] = ()
    allow_commands: Sequence[Words] = ()
    deny_commands: Sequence[Words] = ()

    def judge(self, kind: str, command: str | None) -> Policy:
        """A rule that denies comes first, then one that allows, then the policy."""
        if kind in self.deny_kinds:
            return "deny"
        parts = parse_command(command) if command else None
        if any(_holds(words, rule) for words in parts or () for rule in self.deny_commands):
            return "deny"
        if parts is None and kind == "execute" and self.deny_commands:
            return "deny" if self.policy == "deny" else "ask"
        if kind in self.allow_kinds or (parts and all(map(self._allows, parts))):
            return "allow"
        return self.policy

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
        unwrapped += inner
    return unwrapped


def _holds(words: Words, rule: Words) -> bool:
    """Match loosely, in any order, so that `sudo /bin/git -C x push -uf` holds `git push -f`."""
    pieces = [piece for word in words for piece in word.split()]
    letters = "".join(piece for piece in pieces if re.fullmatch(r"-\w+", piece))

    def is_there(wanted: str) -> bool:
        if re.fullmatch(r"-\w+", wanted):
            return set(wanted) <= set(letters)
        if wanted.startswith("--"):
            return any(piece.startswith(wanted) for piece in pieces)
        return any(wanted in (piece, piece.rpartition("/")[2]) for piece in pieces)

    return all(map(is_there, rule))
