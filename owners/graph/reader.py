"""Reads files into facts, as a process of its own: pickled requests in, pickled facts out."""

import gc
import pickle
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from . import edges, languages, listing, words
from .facts import PATH, SYMBOL, Facts, tokens_in
from .languages import Grammar, Parsed

_PATIENCE_S = 30
_MINIFIED_LINE = 1000
# Translations, lock files and drawings repeat the code's words, and would crowd it out of a route.
_DATA = re.compile(r"\.(pot?|xlf|xliff|lock|svg|js\.map)$|-lock\.(json|yaml)$|(^|/)go\.sum$")
_GO_MODULE = re.compile(rb'(?m)^\s*module\s+"?([\w.~/-]+)')


def facts_of(root: Path, paths: Sequence[str], *, parse: bool) -> list[Facts]:
    """Parse all, then count all. Taking turns, the two would empty each other's CPU cache."""
    contents = {path: _content(root, path) for path in paths}
    parsed = {
        path: _parse(grammar, content)
        for path, content in contents.items()
        if parse and isinstance(content, bytes) and (grammar := languages.grammar_of(path))
    }
    return [_facts(path, content, parsed.get(path)) for path, content in contents.items()]


def _content(root: Path, path: str) -> bytes | str:
    """Return a file's bytes, or the reason why they are of no use."""
    if _DATA.search(path):
        return "data"
    data = listing.read(root, path)
    if data is None:
        return "unreadable"
    if b"\0" in data[:8192]:
        return "binary"
    if len(data) > 5 * _MINIFIED_LINE and len(data) > _MINIFIED_LINE * (data.count(b"\n") + 1):
        return "minified"
    return data


def _parse(grammar: Grammar, source: bytes) -> Parsed:
    signal.alarm(_PATIENCE_S)  # a parser stuck in C can only be killed
    parsed = languages.parse(grammar, source)
    signal.alarm(0)
    return parsed


def _facts(path: str, content: bytes | str, parsed: Parsed | None) -> Facts:
    if isinstance(content, str):
        return Facts(path, content, terms=words.tokens_of(path, PATH) if content == "data" else "")
    counts = words.count_terms(content)
    size = tokens_in(content), sum(counts.values())
    terms = f"{words.encode(counts)} {words.tokens_of(path, PATH)}"
    if path.rpartition("/")[2] == "go.mod" and (declared := _GO_MODULE.search(content)):
        graph, _ = edges.encode(Parsed([], {"module": [declared[1].decode()]}, understood=True))
        return Facts(path, "text", *size, terms, graph)
    if not parsed:
        return Facts(path, "unparsable" if languages.grammar_of(path) else "text", *size, terms)
    defined = " ".join([name for _, _, name, _ in parsed.definitions])
    graph, by_name = edges.encode(parsed)
    terms = f"{terms} {words.tokens_of(defined, SYMBOL)} {by_name}"
    return Facts(path, "parsed" if parsed.understood else "unparsable", *size, terms, graph)


def main() -> None:
    gc.disable()  # nothing here makes a cycle, and the caches would be walked again and again
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    while True:
        try:
            root, paths, parse = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        pickle.dump(facts_of(root, paths, parse=parse), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
