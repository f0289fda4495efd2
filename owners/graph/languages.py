"""The twelve languages, and the edges that tree-sitter finds in a file of each.

A query's captures are named for the edge that they make. `function`, `type` and `value` define a
name; `calls`, `references` and `imports` point at one. Targets are plain names, never resolved.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Parser, Query

DEFINITIONS = ("function", "type", "value")
_LONGEST_NAME = 200


class Grammar(NamedTuple):
    name: str
    suffixes: str
    builds_on: str | None = None
    entry: str = "language"

    @property
    def module(self) -> str:
        return f"tree_sitter_{self.name}"


class Edge(NamedTuple):
    kind: str
    name: str
    line: int
    """Where a definition is, from 1. Other edges are kept once for each file, with 0."""


GRAMMARS = (
    Grammar("bash", "sh bash"),
    Grammar("c", "c h"),
    Grammar("c_sharp", "cs"),
    Grammar("cpp", "cc cpp cxx hh hpp hxx", "c"),
    Grammar("go", "go"),
    Grammar("java", "java"),
    Grammar("javascript", "js jsx mjs cjs"),
    Grammar("php", "php", entry="language_php"),
    Grammar("python", "py pyi"),
    Grammar("ruby", "rb rake"),
    Grammar("rust", "rs"),
    Grammar("typescript", "ts mts cts", "javascript", "language_typescript"),
    Grammar("typescript", "tsx", "javascript", "language_tsx"),
)
_BY_SUFFIX = {suffix: grammar for grammar in GRAMMARS for suffix in grammar.suffixes.split()}


def grammar_of(path: str) -> Grammar | None:
    _, dot, suffix = path.rpartition(".")
    return _BY_SUFFIX.get(suffix) if dot else None


def parse(grammar: Grammar, source: bytes) -> tuple[list[Edge], bool]:
    """Return a file's edges, and whether it was understood: half of it or more, that is."""
    from tree_sitter import QueryCursor

    parser, query = _load(grammar)
    root = parser.parse(source).root_node
    edges: set[tuple[str, bytes, int]] = set()
    for kind, nodes in QueryCursor(query).captures(root).items():
        if kind in DEFINITIONS:
            edges.update(
                (kind, source[n.start_byte : n.end_byte], n.start_point[0] + 1) for n in nodes
            )
        elif not kind.startswith("_"):
            edges.update(
                (kind, name, 0) for name in {source[n.start_byte : n.end_byte] for n in nodes}
            )
    lost = (
        sum(n.end_byte - n.start_byte for n in root.children if n.is_error) if root.has_error else 0
    )
    named = {
        Edge(kind, name.decode(errors="replace").strip("\"'<>`"), line)
        for kind, name, line in edges
        if 0 < len(name) <= _LONGEST_NAME
    }
    return sorted(named), not root.is_error and lost * 2 <= len(source)


@cache
def _load(grammar: Grammar) -> "tuple[Parser, Query]":
    from tree_sitter import Language, Parser, Query

    language = Language(getattr(import_module(grammar.module), grammar.entry)())
    folder = Path(__file__).with_name("queries")
    names = filter(None, (grammar.builds_on, grammar.name))
    text = "".join((folder / f"{name}.scm").read_text("utf-8") for name in names)
    return Parser(language), Query(language, text)
