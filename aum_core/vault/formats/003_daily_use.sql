-- Where an answer came from. '' for answers older than this column.
ALTER TABLE fields ADD COLUMN origin TEXT NOT NULL DEFAULT '';

ALTER TABLE fields ADD COLUMN evidence TEXT NOT NULL DEFAULT '';

ALTER TABLE disclosures ADD COLUMN form TEXT NOT NULL DEFAULT 'write';

-- The entry whose draft this request carried along.
ALTER TABLE disclosures ADD COLUMN follows INTEGER REFERENCES disclosures (id);

ALTER TABLE disclosure_texts ADD COLUMN material TEXT NOT NULL DEFAULT '';

CREATE TABLE audiences (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    -- A JSON list of the keys of its samples and pinned fields.
    items TEXT NOT NULL DEFAULT '[]',
    destination INTEGER REFERENCES destinations (id) ON DELETE SET NULL
);

INSERT INTO audiences (name) VALUES ('Manager'), ('Friend'), ('Public');

-- Counts measured from the user's writing, if they chose to keep them. At most one row.
CREATE TABLE habits (
    json TEXT NOT NULL
);

-- The kinds of change that the user made to a draft, as a JSON list. Never the text.
CREATE TABLE edits (
    disclosure INTEGER PRIMARY KEY REFERENCES disclosures (id),
    kinds TEXT NOT NULL
);

-- Questions that the user has waved away.
CREATE TABLE dismissals (
    topic TEXT PRIMARY KEY,
    time TEXT NOT NULL
);

-- Each round of the blind test, and the mode whose draft was picked.
CREATE TABLE trials (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    situation TEXT NOT NULL,
    winner TEXT NOT NULL
);

ALTER TABLE disclosures ADD COLUMN masked INTEGER NOT NULL DEFAULT 0;

CREATE INDEX disclosures_by_follows ON disclosures (follows) WHERE follows IS NOT NULL;

-- A draft as the user has since edited it. It goes when its entry's text does.
CREATE TABLE edited_drafts (
    id INTEGER PRIMARY KEY REFERENCES disclosure_texts (id) ON DELETE CASCADE,
    text TEXT NOT NULL
);

-- How often text has been erased, so that an open window cannot write it back.
CREATE TABLE erasures (
    count INTEGER NOT NULL
);

INSERT INTO erasures VALUES (0);
