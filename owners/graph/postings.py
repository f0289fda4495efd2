"""Which files have a term, by the store's inverted index."""

import json

from . import words
from .store import Store

_IN_SPAN = "term >= ? AND term <= ? AND doc NOT IN (SELECT file FROM removed)"


def estimate(store: Store, term: str) -> int:
    """Count a term's files in a tenth of the time that listing takes. Removed ones may count."""
    query = "SELECT total(doc) FROM file_counts WHERE term >= ? AND term <= ?"
    return int(store.rows(query, *words.span_of(term))[0][0])


def by_times(store: Store, term: str) -> dict[int, list[int]]:
    """Return the ids of a term's files, by how often each has it."""
    query = f"SELECT term, json_group_array(doc) FROM file_postings WHERE {_IN_SPAN} GROUP BY term"
    rows = store.rows(query, *words.span_of(term))
    return {words.times_in(token): json.loads(files) for token, files in rows}


def paths_with(store: Store, term: str) -> set[str]:
    query = f"SELECT path FROM file_postings CROSS JOIN files ON id = doc WHERE {_IN_SPAN}"
    return {path for (path,) in store.rows(query, *words.span_of(term))}


def terms_from(store: Store, start: str) -> set[str]:
    query = f"""
        SELECT DISTINCT substr(term, 1, instr(term, '_') - 1) FROM file_postings WHERE {_IN_SPAN}"""
    return {term for (term,) in store.rows(query, start, f"{start}~")}


def sweep(store: Store) -> None:
    """Drop the tokens of removed files, but only once they are many, for it reads every token."""
    [(old,)] = store.rows("SELECT total(length + 1) FROM removed")
    if old and 2 * old > store.rows("SELECT total(length + 1) FROM files")[0][0]:
        # Two statements: SQLite 3.40 corrupts memory if an index is written while it is being read.
        store.rows("""
            CREATE TEMP TABLE swept AS SELECT doc, group_concat(term, ' ') FROM file_postings
            WHERE doc IN (SELECT file FROM removed) GROUP BY doc""")
        store.rows(
            "INSERT INTO file_terms (file_terms, rowid, tokens) SELECT 'delete', * FROM swept"
        )
        store.rows("DROP TABLE swept")
        store.rows("DELETE FROM removed")


def compact(store: Store) -> None:
    """Merge the pieces that much writing leaves, each of which slows every lookup."""
    store.rows("INSERT INTO file_terms (file_terms) VALUES ('optimize')")
