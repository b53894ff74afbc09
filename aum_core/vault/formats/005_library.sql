CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    audience INTEGER REFERENCES audiences (id) ON DELETE SET NULL,
    -- How many rows of `recipients` are theirs.
    messages INTEGER NOT NULL DEFAULT 0,
    called TEXT NOT NULL DEFAULT '',
    greeting TEXT NOT NULL DEFAULT '',
    -- An `Ending` as JSON, or NULL while no message shows one.
    ending TEXT,
    -- Set once the user has changed their name, greeting or ending, which no import then changes.
    edited INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX people_by_audience ON people (audience);

CREATE TABLE addresses (
    -- Case-folded.
    key TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX addresses_by_person ON addresses (person);

-- Each word of a person's name and of what the user calls them, case-folded and without accents.
CREATE TABLE name_words (
    word TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    PRIMARY KEY (word, person)
) WITHOUT ROWID;
CREATE INDEX name_words_by_person ON name_words (person);

CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Two digests, either of which shows a duplicate: of what its file knows it by, and of its
    -- recipients, date and words.
    identity BLOB NOT NULL UNIQUE,
    content BLOB NOT NULL UNIQUE,
    -- The same for all the messages of one import.
    added_at TEXT NOT NULL,
    -- '' if it is not known.
    sent_at TEXT NOT NULL,
    medium TEXT NOT NULL,
    -- Its first recipient.
    person INTEGER REFERENCES people (id) ON DELETE CASCADE,
    -- That person's audience. Only a message to nobody has one of its own.
    audience INTEGER REFERENCES audiences (id) ON DELETE SET NULL,
    -- Set when the user strikes it off a card. It then goes to no writer.
    struck INTEGER NOT NULL DEFAULT 0,
    -- How it reads with stand-ins, once it has been on a card.
    disguised TEXT NOT NULL DEFAULT '',
    signature TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX messages_by_date ON messages (sent_at);
CREATE INDEX messages_by_person ON messages (person, sent_at);
CREATE INDEX messages_by_audience ON messages (audience, sent_at);

CREATE TABLE recipients (
    message INTEGER NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    person INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    PRIMARY KEY (message, position)
) WITHOUT ROWID;
CREATE INDEX recipients_by_person ON recipients (person);

CREATE TRIGGER count_new_recipient AFTER INSERT ON recipients BEGIN
    UPDATE people SET messages = messages + 1 WHERE id = new.person;
END;
CREATE TRIGGER count_deleted_recipient AFTER DELETE ON recipients BEGIN
    UPDATE people SET messages = messages - 1 WHERE id = old.person;
END;
CREATE TRIGGER move_messages_with_person AFTER UPDATE OF audience ON people BEGIN
    UPDATE messages SET audience = new.audience WHERE person = new.id;
END;

-- Both digests of each message that the user deleted, so that no import brings it back.
CREATE TABLE deleted_messages (
    digest BLOB PRIMARY KEY
) WITHOUT ROWID;

-- AUTOINCREMENT: the log refers to a card by its id, so an id is never used twice.
CREATE TABLE cards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    audience INTEGER NOT NULL UNIQUE REFERENCES audiences (id) ON DELETE CASCADE,
    sharing TEXT NOT NULL DEFAULT 'anywhere',
    -- NULL until the user accepts it.
    reviewed_at TEXT,
    lender INTEGER REFERENCES cards (id) ON DELETE SET NULL,
    formality REAL NOT NULL DEFAULT 0,
    protection_reduced INTEGER NOT NULL DEFAULT 0,
    -- JSON lists: of `CardMessage`s, `Habit`s and `Rule`s.
    messages TEXT NOT NULL DEFAULT '[]',
    habits TEXT NOT NULL DEFAULT '[]',
    rules TEXT NOT NULL DEFAULT '[]',
    -- The audience's usual `Ending` as JSON, for someone new.
    ending TEXT
);

-- What was counted in an audience's messages, as `Habits` in JSON, for the voice check. It is never
-- sent, and stands apart so that a preview need not read it.
CREATE TABLE card_counts (
    card INTEGER PRIMARY KEY REFERENCES cards (id) ON DELETE CASCADE,
    json TEXT NOT NULL
);

ALTER TABLE disclosures ADD COLUMN person INTEGER REFERENCES people (id) ON DELETE SET NULL;
ALTER TABLE disclosures ADD COLUMN audience INTEGER REFERENCES audiences (id) ON DELETE SET NULL;
CREATE INDEX disclosures_by_person ON disclosures (person) WHERE person IS NOT NULL;
CREATE INDEX disclosures_by_audience ON disclosures (audience) WHERE audience IS NOT NULL;

-- The `Ending` that was to stand under the draft, as JSON.
ALTER TABLE disclosure_texts ADD COLUMN ending TEXT;

-- For a card: the version and the length of each message on it, as a JSON list of pairs.
ALTER TABLE wordings ADD COLUMN messages TEXT NOT NULL DEFAULT '[]';

-- How the user corrected a draft. It goes when its entry's text does.
CREATE TABLE corrections (
    disclosure INTEGER NOT NULL REFERENCES disclosure_texts (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    PRIMARY KEY (disclosure, kind, before, after)
) WITHOUT ROWID;

-- The fingerprint of a website's answer as it was pasted in, to tell it from the user's own words.
CREATE TABLE pasted_answers (
    disclosure INTEGER PRIMARY KEY REFERENCES disclosure_texts (id) ON DELETE CASCADE,
    fingerprint BLOB NOT NULL
);

-- The embedding of a sample's request, and which embedder made it. Filled in when first needed.
ALTER TABLE samples ADD COLUMN embedder TEXT;
ALTER TABLE samples ADD COLUMN embedding BLOB;
