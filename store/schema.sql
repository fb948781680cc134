-- The project file, format 2. docs/project-file.md explains each table.

CREATE TABLE project (
    unit           TEXT NOT NULL,
    text_revision  INTEGER NOT NULL DEFAULT 0,
    tree_revision  INTEGER NOT NULL DEFAULT 0,
    next_paragraph INTEGER NOT NULL DEFAULT 0,
    last_id        INTEGER NOT NULL DEFAULT 0,
    erasures       INTEGER NOT NULL DEFAULT 0,
    text_checksum  INTEGER NOT NULL DEFAULT 0,
    tree_checksum  INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE revisions (
    revision INTEGER PRIMARY KEY
) STRICT;

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE sources (
    version  INTEGER PRIMARY KEY AUTOINCREMENT,
    id       INTEGER NOT NULL,
    current  INTEGER NOT NULL,
    path     TEXT NOT NULL,
    name     TEXT NOT NULL,
    size     INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    digest   BLOB NOT NULL,
    problem  TEXT NOT NULL,
    reading  TEXT NOT NULL,
    blocks   TEXT NOT NULL,
    checksum INTEGER NOT NULL
) STRICT;

CREATE UNIQUE INDEX current_sources ON sources (id) WHERE current;

CREATE TABLE blocks (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    checksum INTEGER NOT NULL,
    data     BLOB NOT NULL
) STRICT;

CREATE INDEX blocks_by_checksum ON blocks (checksum);

CREATE TABLE concepts (
    id     INTEGER PRIMARY KEY,
    record TEXT NOT NULL
) STRICT;

CREATE TABLE decisions (
    concept   INTEGER NOT NULL REFERENCES concepts,
    paragraph INTEGER NOT NULL,
    start     INTEGER NOT NULL,
    stop      INTEGER NOT NULL,
    verdict   INTEGER NOT NULL,
    how       TEXT NOT NULL,
    who       TEXT NOT NULL,
    time      INTEGER NOT NULL,
    PRIMARY KEY (concept, paragraph, start, stop)
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (
    id     INTEGER PRIMARY KEY,
    record TEXT NOT NULL
) STRICT;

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
    step     INTEGER PRIMARY KEY,
    time     TEXT NOT NULL,
    who      TEXT NOT NULL,
    summary  TEXT NOT NULL,
    undone   INTEGER NOT NULL DEFAULT 0,
    joined   INTEGER NOT NULL DEFAULT 0,
    checksum INTEGER NOT NULL,
    sources  TEXT,
    edit     TEXT
) STRICT;

CREATE INDEX history_by_undone ON history (undone, step);

CREATE TABLE model (
    name     TEXT NOT NULL,
    part     INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    data     BLOB NOT NULL,
    PRIMARY KEY (name, part)
) STRICT;
