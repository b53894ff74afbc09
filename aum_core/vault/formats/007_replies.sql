-- Each reply as it came, unless the entry's draft is all that did. It goes when the text does.
CREATE TABLE replies (
    disclosure INTEGER NOT NULL REFERENCES disclosure_texts (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    whole TEXT NOT NULL,
    draft TEXT NOT NULL,
    subject TEXT NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (disclosure, position)
);
