CREATE TABLE fields (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL,
    reviewed_at TEXT NOT NULL,
    -- The embedding of the value, and which embedder made it. Filled in when first needed.
    embedder TEXT,
    embedding BLOB
);

-- Rules for fields and tiers, where they differ from the default. A rule outlives its field's text.
CREATE TABLE rules (
    subject TEXT PRIMARY KEY,
    sharing TEXT NOT NULL
);

-- AUTOINCREMENT: the log refers to a sample by its id, so an id is never used twice.
CREATE TABLE samples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    task TEXT NOT NULL,
    request TEXT NOT NULL,
    text TEXT NOT NULL,
    sharing TEXT NOT NULL,
    reviewed_at TEXT NOT NULL
);

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    json TEXT NOT NULL
);

CREATE TABLE destinations (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    json TEXT NOT NULL,
    api_key TEXT NOT NULL
);

CREATE TABLE disclosures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,
    destination TEXT NOT NULL,
    recipient TEXT NOT NULL,
    address TEXT NOT NULL,
    local INTEGER NOT NULL,
    task TEXT NOT NULL,
    digest TEXT NOT NULL,
    size INTEGER NOT NULL,
    model_size INTEGER NOT NULL,
    outcome TEXT NOT NULL
);

CREATE INDEX disclosures_by_destination ON disclosures (destination);

-- Apart from the entry, so that the text can be deleted while the entry stays.
CREATE TABLE disclosure_texts (
    id INTEGER PRIMARY KEY REFERENCES disclosures (id),
    request TEXT NOT NULL,
    draft TEXT NOT NULL,
    note TEXT NOT NULL,
    body TEXT NOT NULL
);

-- Each form in which a recipient was sent an item: the running total behind exposure.
-- `times` leaves out entries that were not sent. The text is '' once no entry holds it.
CREATE TABLE wordings (
    id INTEGER PRIMARY KEY,
    recipient TEXT NOT NULL,
    key TEXT NOT NULL,
    text TEXT NOT NULL,
    request TEXT NOT NULL,
    first_sent TEXT NOT NULL,
    times INTEGER NOT NULL
);

CREATE INDEX wordings_by_recipient ON wordings (recipient, key);

CREATE TABLE disclosed_items (
    disclosure INTEGER NOT NULL REFERENCES disclosures (id),
    position INTEGER NOT NULL,
    key TEXT NOT NULL,
    -- NULL once the entry's text is deleted.
    wording INTEGER REFERENCES wordings (id),
    allowed_once INTEGER NOT NULL,
    PRIMARY KEY (disclosure, position)
) WITHOUT ROWID;

CREATE INDEX disclosed_items_by_key ON disclosed_items (key);

CREATE INDEX disclosed_items_by_wording ON disclosed_items (wording);

-- Trigrams find parts of words, and text in scripts that have no spaces.
CREATE VIRTUAL TABLE disclosure_search USING fts5 (
    request, draft,
    content = 'disclosure_texts', content_rowid = 'id',
    tokenize = 'trigram remove_diacritics 1'
);

-- Without this the index keeps deleted words.
INSERT INTO disclosure_search (disclosure_search, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER index_new_text AFTER INSERT ON disclosure_texts BEGIN
    INSERT INTO disclosure_search (rowid, request, draft) VALUES (new.id, new.request, new.draft);
END;

CREATE TRIGGER index_changed_text AFTER UPDATE OF request, draft ON disclosure_texts BEGIN
    INSERT INTO disclosure_search (disclosure_search, rowid, request, draft)
    VALUES ('delete', old.id, old.request, old.draft);
    INSERT INTO disclosure_search (rowid, request, draft) VALUES (new.id, new.request, new.draft);
END;

CREATE TRIGGER index_deleted_text AFTER DELETE ON disclosure_texts BEGIN
    INSERT INTO disclosure_search (disclosure_search, rowid, request, draft)
    VALUES ('delete', old.id, old.request, old.draft);
END;
