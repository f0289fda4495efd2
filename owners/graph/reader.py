"""Reads files into facts, as a process of its own: pickled requests in, pickled facts out."""

import gc
import pickle
import re
import signal
import sys
from pathlib import Path

from . import edges, languages, listing, words
from .facts import PATH, SYMBOL, Facts, tokens_in

_PATIENCE_S = 30
_MINIFIED_LINE = 1000
# Translations, lock files and drawings repeat the code's words, and would crowd it out of a route.
_DATA = re.compile(r"\.(pot?|xlf|xliff|lock|svg|js\.map)$|-lock\.(json|yaml)$|(^|/)go\.sum$")


def facts_of(root: Path, path: str, *, parse: bool) -> Facts:
    by_path = words.encode(words.count_terms(path), PATH)
    if _DATA.search(path):
        return Facts(path, "data", terms=by_path)
    data = listing.read(root, path)
    if data is None:
        return Facts(path, "unreadable")
    if b"\0" in data[:8192]:
        return Facts(path, "binary")
    if len(data) > 5 * _MINIFIED_LINE and len(data) > _MINIFIED_LINE * (data.count(b"\n") + 1):
        return Facts(path, "minified")
    counts = words.count_terms(data)
    size, terms = (tokens_in(data), sum(counts.values())), f"{words.encode(counts)} {by_path}"
    grammar = languages.grammar_of(path)
    if not (grammar and parse):
        return Facts(path, "unparsable" if grammar else "text", *size, terms)
    parsed = languages.parse(grammar, data)
    defined = words.count_terms(" ".join([name for _, _, name in parsed.definitions]))
    graph, by_name = edges.encode(parsed)
    terms = f"{terms} {words.encode(defined, SYMBOL)} {by_name}"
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
        found = []
        for path in paths:
            signal.alarm(_PATIENCE_S)  # a parser stuck in C can only be killed
            found.append(facts_of(root, path, parse=parse))
        signal.alarm(0)
        pickle.dump(found, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
