"""The languages that are parsed, and the edges that tree-sitter finds in a file of each.

A query's captures are named for the edge that they make. `function`, `type` and `value` define a
name; `calls`, `references` and `imports` point at one. `members` are the names that an import takes
from a module. Targets are stored as they are spelled, and `imports.py` resolves them.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node, Parser, Query

DEFINITIONS = ("function", "type", "value")
_LONGEST_NAME = 200
# What may stand between a name and the node that spans its whole definition.
_AROUND_A_NAME = {
    *("function_declarator", "pointer_declarator", "qualified_identifier"),
    *("member_expression", "variable_declaration"),
}


class Grammar(NamedTuple):
    name: str
    suffixes: str
    builds_on: str | None = None
    entry: str = "language"

    @property
    def module(self) -> str:
        return f"tree_sitter_{self.name}"


class Parsed(NamedTuple):
    definitions: list[tuple[int, str, str, int]]
    """The line of the name, from 1, the kind, the name and the last line of each, in order."""
    uses: dict[str, list[str]]
    """The names that it `calls`, `references` and `imports`, each once. Each of the `members` is
    a module, a space and a name. A go.mod has only the name of its `module`."""
    understood: bool
    """Whether half of it or more has no syntax error."""


GRAMMARS = (
    Grammar("bash", "sh bash"),
    Grammar("c", "c h"),
    Grammar("c_sharp", "cs"),
    Grammar("cpp", "cc cpp cxx hh hpp hxx", "c"),
    Grammar("go", "go"),
    Grammar("java", "java"),
    Grammar("javascript", "js jsx mjs cjs"),
    Grammar("kotlin", "kt kts"),
    Grammar("php", "php", entry="language_php"),
    Grammar("python", "py pyi"),
    Grammar("ruby", "rb rake"),
    Grammar("rust", "rs"),
    Grammar("swift", "swift"),
    Grammar("typescript", "ts mts cts", "javascript", "language_typescript"),
    Grammar("typescript", "tsx", "javascript", "language_tsx"),
)
_BY_SUFFIX = {suffix: grammar for grammar in GRAMMARS for suffix in grammar.suffixes.split()}


def grammar_of(path: str) -> Grammar | None:
    _, dot, suffix = path.rpartition(".")
    return _BY_SUFFIX.get(suffix) if dot else None


def parse(grammar: Grammar, source: bytes) -> Parsed:
    from tree_sitter import QueryCursor

    parser, query = _load(grammar)
    root = parser.parse(source).root_node
    definitions: set[tuple[int, str, str, int]] = set()
    uses = {}
    for kind, nodes in QueryCursor(query).captures(root).items():
        if kind in DEFINITIONS:
            definitions |= {
                (node.start_point[0] + 1, kind, name, _last_line(node))
                for node in nodes
                if (name := _name(source[node.start_byte : node.end_byte]))
            }
        elif kind == "members":
            uses[kind] = sorted(set(map(_member, nodes)) - {""})
        elif not kind.startswith("_"):
            spellings = {source[node.start_byte : node.end_byte] for node in nodes}
            uses[kind] = sorted(set(map(_name, spellings)) - {""})
    lost = (
        sum(n.end_byte - n.start_byte for n in root.children if n.is_error) if root.has_error else 0
    )
    return Parsed(sorted(definitions), uses, not root.is_error and lost * 2 <= len(source))


def _last_line(name: "Node") -> int:
    whole = name.parent or name
    while whole.type in _AROUND_A_NAME and whole.parent:
        whole = whole.parent
    row, column = whole.end_point
    return max(row + bool(column), name.start_point[0] + 1)  # a macro ends with its line break


def _member(name: "Node") -> str:
    statement = name.parent
    while statement and not statement.type.endswith("_statement"):
        statement = statement.parent
    fields = map(statement.child_by_field_name, ("module_name", "source")) if statement else ()
    module = next(filter(None, fields), None)
    return f"{_name(module.text or b'')} {_name(name.text or b'')}" if module else ""


def _name(spelling: bytes) -> str:
    return (
        "" if len(spelling) > _LONGEST_NAME else spelling.strip(b"\"'<>`").decode(errors="replace")
    )


@cache
def _load(grammar: Grammar) -> "tuple[Parser, Query]":
    from tree_sitter import Language, Parser, Query

    language = Language(getattr(import_module(grammar.module), grammar.entry)())
    folder = Path(__file__).with_name("queries")
    names = filter(None, (grammar.builds_on, grammar.name))
    text = "".join((folder / f"{name}.scm").read_text("utf-8") for name in names)
    return Parser(language), Query(language, text)
