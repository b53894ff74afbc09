-- A `PreviewOrigin`, or NULL in an earlier entry.
ALTER TABLE disclosures ADD COLUMN origin TEXT;

-- The other program that asked. Its name may hold a site's, so it goes when the entry's text does.
CREATE TABLE callers (
    disclosure INTEGER PRIMARY KEY REFERENCES disclosure_texts (id) ON DELETE CASCADE,
    name TEXT NOT NULL
);

-- What the user had typed in a dialog when the vault locked: a row for each of its boxes.
CREATE TABLE interrupted_text (
    dialog INTEGER NOT NULL,
    title TEXT NOT NULL,
    box TEXT NOT NULL,
    text TEXT NOT NULL
);

CREATE TABLE mailboxes (
    address TEXT PRIMARY KEY,
    server TEXT NOT NULL,
    -- The senders that are the user, as a JSON list.
    me TEXT NOT NULL,
    -- '' unless the user chose to keep it.
    password TEXT NOT NULL
) WITHOUT ROWID;

-- The UIDs from `first` to `last` have been fetched, by the import whose messages have `added_at`.
CREATE TABLE fetched (
    mailbox TEXT NOT NULL REFERENCES mailboxes (address) ON DELETE CASCADE,
    validity INTEGER NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    added_at TEXT NOT NULL
);

-- The language that the user writes to them in, and that a card's messages are in. '' if unknown.
ALTER TABLE people ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE cards ADD COLUMN language TEXT NOT NULL DEFAULT '';
