"""Reads an agent's Markdown, for both of Jira's formats."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

Node = SyntaxTreeNode

MAX_DEPTH = 30

_PARSER = MarkdownIt("js-default")  # with tables, and with HTML as text


class Span(NamedTuple):
    """A run of text in one style. A line break is the text "\\n"."""

    text: str
    styles: tuple[str, ...] = ()
    link: str | None = None


def blocks_of(markdown: str) -> list[Node]:
    tokens = _PARSER.parse(markdown)
    if any(each.level > MAX_DEPTH for token in tokens for each in (token, *(token.children or ()))):
        raise ValueError("it nests too deeply")
    return Node(tokens).children


def spans_of(node: Node, styles: tuple[str, ...] = (), link: str | None = None) -> Iterator[Span]:
    """An image becomes a link, so that viewing the issue fetches nothing."""
    for child in node.children:
        match child.type:
            case "softbreak" | "hardbreak":
                yield Span("\n")
            case "code_inline":
                yield Span(child.content, ("code",), link)
            case "strong" | "em" | "s":
                yield from spans_of(child, tuple(dict.fromkeys((*styles, child.type))), link)
            case "link" | "image":
                target = str(child.attrs.get("href") or child.attrs.get("src") or "")
                is_safe = re.match(r"(?i)https?://.|mailto:.", target)
                words = list(spans_of(child, styles, target if is_safe else link))
                yield from words or [Span(target, styles, target if is_safe else link)] * bool(
                    target
                )
                if words and target and not is_safe:
                    yield Span(f" ({target})", styles, link)
            case "inline":
                yield from spans_of(child, styles, link)
            case _ if child.content:
                yield Span(child.content.replace("\n", " "), styles, link)


def rows_of(table: Node) -> list[list[Node]]:
    return [row.children for section in table.children for row in section.children]
