-- Format 2 adds the evidence graph.

CREATE TABLE claims (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  stored_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  fields TEXT NOT NULL
) STRICT;

CREATE TABLE claim_texts (
  claim INTEGER NOT NULL REFERENCES claims ON DELETE CASCADE,
  text INTEGER NOT NULL REFERENCES texts,
  PRIMARY KEY (claim, text)
) STRICT, WITHOUT ROWID;
CREATE INDEX claim_texts_text ON claim_texts (text);

-- A node is the id of a claim, entity, passage, source or origin, or a search term behind `#`.
CREATE TABLE links (
  node TEXT NOT NULL,
  claim INTEGER NOT NULL REFERENCES claims ON DELETE CASCADE,
  weight REAL NOT NULL,
  PRIMARY KEY (node, claim)
) STRICT, WITHOUT ROWID;
CREATE INDEX links_claim ON links (claim);
