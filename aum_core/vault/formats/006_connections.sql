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
