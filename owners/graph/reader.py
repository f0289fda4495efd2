"""Reads files into facts, as a process of its own: pickled requests in, pickled facts out."""

import gc
import pickle
import re
import signal
import sys
import zlib
from pathlib import Path

from . import languages, listing, words
from .facts import PATH, SYMBOL, Facts, tokens_in

_PATIENCE_S = 30
_MINIFIED_LINE = 1000
# Translations, lock files and drawings repeat the code's words, and would crowd it out of a route.
_DATA = re.compile(r"\.(pot?|xlf|xliff|lock|svg|js\.map)$|-lock\.(json|yaml)$|(^|/)go\.sum$")


def facts_of(root: Path, path: str, *, parse: bool) -> Facts:
    if _DATA.search(path):
        return Facts(path, "data", terms=_terms(path, {}, ""))
    data = listing.read(root, path)
    if data is None:
        return Facts(path, "unreadable")
    if b"\0" in data[:8192]:
        return Facts(path, "binary")
    if len(data) > 5 * _MINIFIED_LINE and len(data) > _MINIFIED_LINE * (data.count(b"\n") + 1):
        return Facts(path, "minified")
    grammar = languages.grammar_of(path)
    edges, understood = languages.parse(grammar, data) if grammar and parse else ([], False)
    counts = words.count_terms(data)
    defined = " ".join(name for _, name, line in edges if line)
    return Facts(
        path,
        state="text" if not grammar else "parsed" if understood else "unparsable",
        tokens=tokens_in(data),
        length=sum(counts.values()),
        terms=_terms(path, counts, defined),
        edges=edges,
    )


def _terms(path: str, counts: dict[str, int], defined: str) -> bytes:
    fields = (
        words.encode(counts),
        words.encode(words.count_terms(path), PATH),
        words.encode(words.count_terms(defined), SYMBOL),
    )
    return zlib.compress(" ".join(fields).encode(), 1)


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
