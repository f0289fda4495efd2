"""An agent's questions as forms that a person answers in words. Pure."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .frames import Message, dig, dig_list, dig_text
from .guards.calls import ToolCall

CHOICE = "option"
"""The one field of a permission request that offers several ways to go on."""

SKIP = "skip"

_MAX_FIELDS = 20
_YES_OR_NO = (("yes", True), ("no", False))


class UnsupportedForm(Exception):
    """The text completes "it asked…"."""


@dataclass(frozen=True)
class Option:
    value: str | bool
    label: str
    about: str = ""


@dataclass(frozen=True)
class Field:
    name: str
    text: str
    kind: str = "string"
    """`string`, `number`, `integer`, `boolean` or, for any number of the options, `array`."""
    options: Sequence[Option] = ()
    is_required: bool = True
    other: str | None = None
    """The property that takes an answer which is none of the options."""
    least: float | None = None
    most: float | None = None
    """These two bound a number, a text's length, or how many options are picked."""

    def read(self, reply: str) -> Message:
        """Return the properties that a reply sets. Raise ValueError with how to answer."""
        reply = reply.strip()
        if not reply:
            raise ValueError(self.how_to_answer)
        if self.options and (picked := self._picked(reply)):
            self._check(len(picked) if self.kind == "array" else None)
            return {self.name: picked if self.kind == "array" else picked[0]}
        if not self.is_required and _plain(reply) == SKIP:
            return {}
        if self.other:
            return {self.other: reply}
        if self.options:
            raise ValueError(self.how_to_answer)
        if self.kind == "string":
            self._check(len(reply))
            return {self.name: reply}
        try:
            number = int(reply) if self.kind == "integer" else float(reply)
            self._check(number if math.isfinite(number) else math.nan)
        except (ValueError, OverflowError):
            raise ValueError(self.how_to_answer) from None
        return {self.name: number}

    @property
    def how_to_answer(self) -> str:
        what = {"integer": "a whole number", "number": "a number"}.get(self.kind, "your answer")
        unit = " characters" if self.kind == "string" else ""
        if self.kind == "array":
            what = "the numbers of your choices, with commas between them"
        elif self.options:
            what = "the number of your choice"
        bounds = (("at least", self.least), ("at most", self.most))
        limits = ", ".join(f"{words} {n:g}{unit}" for words, n in bounds if n is not None)
        ways = [f"{what} ({limits})" if limits else what]
        ways += ["your own answer"] * bool(self.other) + [f"`{SKIP}`"] * (not self.is_required)
        return "Reply with " + ", or ".join(ways)

    def _picked(self, reply: str) -> list[str | bool]:
        by_words = {_plain(option.label): option.value for option in self.options}
        # Numbers win over labels, since the post tells people to answer by number.
        by_words |= {str(number): o.value for number, o in enumerate(self.options, 1)}
        words = [_plain(reply)]
        if self.kind == "array" and words[0] not in by_words:
            words = list(map(_plain, re.split(r",|;|\band\b|(?<=\d)\s+(?=\d)", reply)))
        if not all(word in by_words for word in words):
            return []
        return list(dict.fromkeys(by_words[word] for word in words))

    def _check(self, amount: float | None) -> None:
        least = -math.inf if self.least is None else self.least
        most = math.inf if self.most is None else self.most
        if amount is not None and not least <= amount <= most:
            raise ValueError(self.how_to_answer)


@dataclass(frozen=True)
class Form:
    message: str
    fields: Sequence[Field]
    call: ToolCall | None = None
    """The call that the answer permits, if this is a permission request."""


def elicitation_form(params: object) -> Form:
    """Read `elicitation/create`. A form with no fields is a question of yes or no."""
    message, schema = dig_text(params, "message"), dig(params, "requestedSchema")
    if dig(params, "mode") not in (None, "form"):
        raise UnsupportedForm(f"for a step outside the chat, such as a login: {message}")
    properties = dig(schema, "properties")
    listed = properties if isinstance(properties, dict) else {}
    if len(listed) > _MAX_FIELDS:
        raise UnsupportedForm(f"more than {_MAX_FIELDS} things at once: {message}")
    fields: list[Field] = []
    for name, described in listed.items():
        field = _field(name, described, name in dig_list(schema, "required"))
        if fields and _is_other_answer(field, fields[-1]):
            fields[-1] = replace(fields[-1], other=name)
        else:
            fields.append(field)
    return Form(message, fields)


def choice_form(params: object, call: ToolCall) -> Form | None:
    """Return a form if a permission request has several ways to say yes."""
    allowing = _options_to("allow", params)
    options = [
        Option(str(number), dig_text(option, "name") or str(dig(option, "optionId")))
        for number, option in enumerate(allowing)
    ]
    return Form("", [Field(CHOICE, "", options=options)], call) if len(options) > 1 else None


def option_id(params: object, *, allowed: bool, answer: Message | None = None) -> object | None:
    """Pick a permission option by its kind: ids and order differ between agents."""
    options = _options_to("allow" if allowed else "reject", params)
    return dig(options[int(answer[CHOICE]) if answer else 0], "optionId") if options else None


def _options_to(verb: str, params: object) -> list[object]:
    """An agent stops asking after an `always`, so that is taken only if nothing else is offered."""
    once, always = (
        [each for each in dig_list(params, "options") if dig(each, "kind") == f"{verb}_{how}"]
        for how in ("once", "always")
    )
    return once or always


def _field(name: str, described: object, is_required: bool) -> Field:
    kind = dig_text(described, "type") or "string"
    parts = (dig_text(described, key) for key in ("title", "description"))
    text = ": ".join(dict.fromkeys(filter(None, parts))) or name
    if dig(described, "_meta", "codex", "isSecret") or dig(described, "format") == "password":
        raise UnsupportedForm(f"for a secret, which does not belong in a chat: {text}")
    options = _options(dig(described, "items") if kind == "array" else described)
    if kind == "boolean":
        options = [Option(value, label) for label, value in _YES_OR_NO]
    if kind not in ("string", "number", "integer") and not options:
        raise UnsupportedForm(f"for a value of type {kind}: {text}")
    keys = {"string": ("minLength", "maxLength"), "array": ("minItems", "maxItems")}
    given = (dig(described, key) for key in keys.get(kind, ("minimum", "maximum")))
    least, most = (n if isinstance(n, int | float) and abs(n) < 1e15 else None for n in given)
    return Field(name, text, kind, options, is_required, None, least, most)


def _options(described: object) -> list[Option]:
    titled = dig_list(described, "oneOf") or dig_list(described, "anyOf")
    plain = [{"const": value} for value in dig_list(described, "enum")]
    return [
        Option(each["const"], dig_text(each, "title") or value, dig_text(each, "description"))
        for each in titled or plain
        if (value := dig_text(each, "const"))
    ]


def _is_other_answer(field: Field, before: Field) -> bool:
    """Claude and Codex follow each choice with a text such as `question_0_custom`."""
    is_free_text = field.kind == "string" and not field.options and not field.is_required
    return is_free_text and bool(before.options) and field.name.startswith(f"{before.name}_")


def _plain(words: str) -> str:
    return words.strip(" \t\n.!)#`*\"'“”").casefold()
