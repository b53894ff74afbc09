CREATE TABLE field_history (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    replaced_at TEXT NOT NULL
);

-- What was on the Write page when the vault was last locked.
CREATE TABLE desk (
    part TEXT PRIMARY KEY,
    text TEXT NOT NULL
);

-- Work that must follow a commit, noted in that commit so that a crash cannot skip it.
CREATE TABLE chores (
    name TEXT PRIMARY KEY
);
