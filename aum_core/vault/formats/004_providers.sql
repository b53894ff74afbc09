-- The limits that all of a provider's writers share. A row outlives those writers.
CREATE TABLE providers (
    name TEXT PRIMARY KEY,
    cap INTEGER,
    word_cap INTEGER,
    -- A JSON list of fields, samples and tiers.
    denied TEXT NOT NULL DEFAULT '[]',
    -- NULL until the user chooses.
    hide_details INTEGER
);

-- Details, case-folded, that the user always lets go to a provider.
CREATE TABLE let_go (
    provider TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (provider, text)
);

-- Applies until the user chooses for the provider. 0 for writers older than this column.
ALTER TABLE destinations ADD COLUMN hides_by_default INTEGER NOT NULL DEFAULT 0;

-- Whether the conversation hides details. NULL if nobody chose.
ALTER TABLE disclosures ADD COLUMN hiding INTEGER;

UPDATE disclosures SET hiding = 1 WHERE masked;

-- The details that an entry hid or sent in the clear. They go when its text does.
CREATE TABLE disclosed_details (
    disclosure INTEGER NOT NULL REFERENCES disclosure_texts (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    hidden INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    placeholder TEXT NOT NULL,
    PRIMARY KEY (disclosure, position)
) WITHOUT ROWID;

-- How many details each request sent in the clear. A request goes by its time, which unlike its
-- id is the same in every vault that knows of it.
CREATE TABLE detail_counts (
    provider TEXT NOT NULL,
    time TEXT NOT NULL,
    kind TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (provider, time, kind)
) WITHOUT ROWID;

-- The sums of detail_counts, so that reading them costs the same however long the log is.
CREATE TABLE detail_totals (
    provider TEXT NOT NULL,
    kind TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (provider, kind)
) WITHOUT ROWID;

CREATE TRIGGER total_new_details AFTER INSERT ON detail_counts BEGIN
    INSERT INTO detail_totals VALUES (new.provider, new.kind, new.count)
    ON CONFLICT DO UPDATE SET count = count + new.count;
END;

CREATE TRIGGER total_deleted_details AFTER DELETE ON detail_counts BEGIN
    UPDATE detail_totals SET count = count - old.count
    WHERE provider = old.provider AND kind = old.kind;
END;

-- For a sample: which of the user's texts this is a wording of, and that text's length.
ALTER TABLE wordings ADD COLUMN version TEXT NOT NULL DEFAULT '';

ALTER TABLE wordings ADD COLUMN words INTEGER NOT NULL DEFAULT 0;

-- Why a total may be too low. The provider '' stands for all of them.
CREATE TABLE blind_spots (
    provider TEXT NOT NULL,
    cause TEXT NOT NULL,
    until TEXT NOT NULL,
    PRIMARY KEY (provider, cause, until)
);

-- Tells a sample from another with the same id in a restored vault. '' for older samples.
ALTER TABLE samples ADD COLUMN added_at TEXT NOT NULL DEFAULT '';

-- Samples that were removed and not yet forgotten. The log and the backups may hold their text.
CREATE TABLE removed_samples (
    id INTEGER PRIMARY KEY,
    added_at TEXT NOT NULL
);

WITH RECURSIVE used (id) AS (
    SELECT seq FROM sqlite_sequence WHERE name = 'samples' AND seq > 0
    UNION ALL SELECT id - 1 FROM used WHERE id > 1
)
INSERT INTO removed_samples SELECT id, '' FROM used WHERE id NOT IN (SELECT id FROM samples);

CREATE TRIGGER note_removed_sample AFTER DELETE ON samples BEGIN
    INSERT INTO removed_samples VALUES (old.id, old.added_at);
END;

DROP TRIGGER index_new_text;

DROP TRIGGER index_changed_text;

DROP TRIGGER index_deleted_text;

DROP TABLE disclosure_search;

-- For the search: the earlier turns that a follow-up repeated, and the entry's details.
ALTER TABLE disclosure_texts ADD COLUMN earlier TEXT NOT NULL DEFAULT '';

ALTER TABLE disclosure_texts ADD COLUMN details TEXT NOT NULL DEFAULT '';

WITH RECURSIVE repeated (id, turn) AS (
    SELECT id, follows FROM disclosures WHERE follows IS NOT NULL
    UNION ALL SELECT repeated.id, follows FROM repeated JOIN disclosures AS d ON d.id = turn
    WHERE follows IS NOT NULL
)
UPDATE disclosure_texts SET earlier = turns.text FROM (
    SELECT repeated.id, group_concat(
        t.request || char(10) || t.material || char(10) || ifnull(e.text, t.draft), char(10)
    ) AS text
    FROM repeated JOIN disclosure_texts AS t ON t.id = turn
    LEFT JOIN edited_drafts AS e ON e.id = turn GROUP BY repeated.id
) AS turns WHERE turns.id = disclosure_texts.id;

-- Trigrams find parts of words, and text in scripts that have no spaces.
CREATE VIRTUAL TABLE disclosure_search USING fts5 (
    request, draft, material, earlier, details,
    content = 'disclosure_texts', content_rowid = 'id',
    tokenize = 'trigram remove_diacritics 1'
);

-- An index of its own, since an edit is saved again and again as the user types.
CREATE VIRTUAL TABLE edit_search USING fts5 (
    text,
    content = 'edited_drafts', content_rowid = 'id',
    tokenize = 'trigram remove_diacritics 1'
);

-- Without this an index keeps deleted words.
INSERT INTO disclosure_search (disclosure_search, rank) VALUES ('secure-delete', 1);

INSERT INTO edit_search (edit_search, rank) VALUES ('secure-delete', 1);

INSERT INTO disclosure_search (disclosure_search) VALUES ('rebuild');

INSERT INTO edit_search (edit_search) VALUES ('rebuild');

-- A change to many entries sets the chore 'reindex', and rebuilds the indexes before it commits.
CREATE TRIGGER index_new_text AFTER INSERT ON disclosure_texts BEGIN
    INSERT INTO disclosure_search (rowid, request, draft, material, earlier, details)
    VALUES (new.id, new.request, new.draft, new.material, new.earlier, new.details);
END;

CREATE TRIGGER index_changed_text
AFTER UPDATE OF request, draft, material, earlier, details ON disclosure_texts
WHEN 'reindex' NOT IN chores BEGIN
    INSERT INTO disclosure_search
        (disclosure_search, rowid, request, draft, material, earlier, details)
    VALUES ('delete', old.id, old.request, old.draft, old.material, old.earlier, old.details);
    INSERT INTO disclosure_search (rowid, request, draft, material, earlier, details)
    VALUES (new.id, new.request, new.draft, new.material, new.earlier, new.details);
END;

CREATE TRIGGER index_deleted_text AFTER DELETE ON disclosure_texts
WHEN 'reindex' NOT IN chores BEGIN
    INSERT INTO disclosure_search
        (disclosure_search, rowid, request, draft, material, earlier, details)
    VALUES ('delete', old.id, old.request, old.draft, old.material, old.earlier, old.details);
END;

-- REPLACE fires no trigger for the row that it deletes, so that row is deleted here first.
CREATE TRIGGER drop_replaced_edit BEFORE INSERT ON edited_drafts BEGIN
    DELETE FROM edited_drafts WHERE id = new.id;
END;

CREATE TRIGGER index_new_edit AFTER INSERT ON edited_drafts BEGIN
    INSERT INTO edit_search (rowid, text) VALUES (new.id, new.text);
END;

CREATE TRIGGER index_changed_edit AFTER UPDATE ON edited_drafts
WHEN 'reindex' NOT IN chores BEGIN
    INSERT INTO edit_search (edit_search, rowid, text) VALUES ('delete', old.id, old.text);
    INSERT INTO edit_search (rowid, text) VALUES (new.id, new.text);
END;

CREATE TRIGGER index_deleted_edit AFTER DELETE ON edited_drafts
WHEN 'reindex' NOT IN chores BEGIN
    INSERT INTO edit_search (edit_search, rowid, text) VALUES ('delete', old.id, old.text);
END;
