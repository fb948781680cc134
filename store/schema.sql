-- The project file, format 1. docs/project-file.md explains each table.

CREATE TABLE project (
    unit           TEXT NOT NULL,
    text_revision  INTEGER NOT NULL DEFAULT 0,
    tree_revision  INTEGER NOT NULL DEFAULT 0,
    next_paragraph INTEGER NOT NULL DEFAULT 0,
    last_id        INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE sources (
    id       INTEGER PRIMARY KEY,
    path     TEXT NOT NULL,
    name     TEXT NOT NULL,
    size     INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    digest   BLOB NOT NULL,
    options  TEXT NOT NULL,
    note     TEXT NOT NULL,
    problem  TEXT NOT NULL
) STRICT;

CREATE TABLE documents (
    source   INTEGER NOT NULL REFERENCES sources,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    fields   TEXT,
    ids      TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (source, position)
) STRICT;

CREATE TABLE retired (
    id       INTEGER PRIMARY KEY,
    source   INTEGER NOT NULL REFERENCES sources,
    document TEXT NOT NULL,
    near     INTEGER NOT NULL,
    since    INTEGER NOT NULL,
    text     TEXT NOT NULL
) STRICT;

CREATE TABLE concepts (
    id     INTEGER PRIMARY KEY,
    record TEXT NOT NULL
) STRICT;

CREATE TABLE decisions (
    concept   INTEGER NOT NULL REFERENCES concepts,
    paragraph INTEGER NOT NULL,
    verdict   INTEGER NOT NULL,
    PRIMARY KEY (concept, paragraph)
) STRICT, WITHOUT ROWID;

CREATE TABLE structures (
    id     INTEGER PRIMARY KEY,
    record TEXT NOT NULL
) STRICT;

CREATE TABLE marks (
    kind    TEXT NOT NULL,
    text    TEXT NOT NULL,
    verdict INTEGER NOT NULL,
    PRIMARY KEY (kind, text)
) STRICT, WITHOUT ROWID;

CREATE TABLE history (
    step    INTEGER PRIMARY KEY,
    time    TEXT NOT NULL,
    summary TEXT NOT NULL,
    undone  INTEGER NOT NULL DEFAULT 0,
    edit    TEXT NOT NULL
) STRICT;

CREATE INDEX history_by_undone ON history (undone, step);

CREATE TABLE model (
    name TEXT NOT NULL,
    part INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (name, part)
) STRICT;
