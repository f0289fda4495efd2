CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    stamp INTEGER NOT NULL,
    state TEXT NOT NULL,
    tokens INTEGER NOT NULL,
    length INTEGER NOT NULL,
    leaf INTEGER,
    symbols INTEGER NOT NULL,
    links INTEGER NOT NULL
);
CREATE TABLE leaves (
    id INTEGER PRIMARY KEY,
    folder TEXT NOT NULL,
    label TEXT NOT NULL,
    owners TEXT NOT NULL
);

-- The code graph. A file's path gives its folders; `line` is 0 unless the edge defines `name`.
CREATE TABLE edges (
    file INTEGER NOT NULL,
    line INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (file, line, kind, name)
) WITHOUT ROWID;
CREATE INDEX edges_by_name ON edges (name, line);
CREATE TABLE vectors (file INTEGER PRIMARY KEY, vector BLOB NOT NULL);

-- Ids rise from the oldest commit. `touches` follows renames, and `renames` can undo that.
CREATE TABLE commits (
    id INTEGER PRIMARY KEY,
    sha TEXT NOT NULL UNIQUE,
    author TEXT NOT NULL,
    reviewers TEXT NOT NULL,
    signed_off INTEGER NOT NULL,
    subject TEXT NOT NULL,
    terms TEXT NOT NULL
);
CREATE TABLE touches (
    change INTEGER NOT NULL,
    path TEXT NOT NULL,
    PRIMARY KEY (change, path)
) WITHOUT ROWID;
CREATE INDEX touches_by_path ON touches (path);
CREATE TABLE renames (change INTEGER NOT NULL, old TEXT NOT NULL, new TEXT NOT NULL);

-- FTS5 serves as an inverted index only. A token is `term_count`, so no positions are needed, and
-- the vocabulary tables read a term's postings as one range. Removing a row takes its old tokens.
CREATE TABLE file_tokens (file INTEGER PRIMARY KEY, compressed BLOB NOT NULL);
CREATE VIRTUAL TABLE file_terms USING fts5 (
    tokens, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '_:='"
);
CREATE VIRTUAL TABLE commit_terms USING fts5 (
    tokens, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '_:='"
);
INSERT INTO file_terms (file_terms, rank) VALUES ('hashsize', 16777216);
CREATE VIRTUAL TABLE file_postings USING fts5vocab (file_terms, instance);
CREATE VIRTUAL TABLE commit_postings USING fts5vocab (commit_terms, instance);
