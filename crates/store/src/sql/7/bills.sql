ALTER TABLE cases ADD COLUMN incident TEXT;
ALTER TABLE cases ADD COLUMN found INTEGER;
ALTER TABLE cases ADD COLUMN pattern TEXT;
ALTER TABLE cases ADD COLUMN answer_id INTEGER;
ALTER TABLE cases ADD COLUMN joined_to INTEGER;
ALTER TABLE cases ADD COLUMN reclaim_due_at INTEGER;
ALTER TABLE cases ADD COLUMN reclaim_overdue_at INTEGER;
CREATE INDEX cases_by_pattern ON cases (pattern, status) WHERE pattern IS NOT NULL;
CREATE INDEX cases_by_answer ON cases (answer_id) WHERE answer_id IS NOT NULL;
CREATE INDEX cases_by_joining ON cases (joined_to) WHERE joined_to IS NOT NULL;
CREATE INDEX cases_by_incident ON cases (tenant, incident, status) WHERE incident IS NOT NULL;
CREATE INDEX overdue_reclaims ON cases (status) WHERE reclaim_overdue_at IS NOT NULL;

ALTER TABLE import_files ADD COLUMN books TEXT;

CREATE TABLE remedies (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    decision_id INTEGER NOT NULL REFERENCES decisions,
    action TEXT NOT NULL,
    amount INTEGER NOT NULL CHECK (amount > 0),
    currency TEXT NOT NULL
) STRICT;
CREATE INDEX remedies_of_decision ON remedies (decision_id);

CREATE TABLE receipts (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    case_id INTEGER NOT NULL REFERENCES cases,
    way TEXT NOT NULL,
    amount INTEGER NOT NULL CHECK (amount > 0),
    currency TEXT NOT NULL,
    date TEXT NOT NULL,
    reference INTEGER,
    recorded_by TEXT NOT NULL,
    removed_at INTEGER
) STRICT;
CREATE INDEX receipts_of_case ON receipts (case_id);

CREATE TABLE letters (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    case_id INTEGER NOT NULL REFERENCES cases,
    text INTEGER NOT NULL,
    deadline TEXT NOT NULL,
    written_by TEXT NOT NULL,
    written_at INTEGER NOT NULL
) STRICT;
CREATE INDEX letters_of_case ON letters (case_id);

CREATE TABLE saved_reversals (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    version_id INTEGER NOT NULL UNIQUE REFERENCES versions,
    saved_at INTEGER NOT NULL
) STRICT;

CREATE TABLE answers (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    pattern TEXT NOT NULL,
    case_id INTEGER NOT NULL REFERENCES cases,
    up_to INTEGER NOT NULL,
    reason INTEGER NOT NULL,
    made_by TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    undone_at INTEGER
) STRICT;
CREATE INDEX answers_by_pattern ON answers (pattern) WHERE undone_at IS NULL;

CREATE TABLE bill_links (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    entry_id INTEGER NOT NULL,
    other_id INTEGER,
    removed_at INTEGER
) STRICT;
CREATE UNIQUE INDEX one_link_per_entry ON bill_links (tenant, entry_id) WHERE removed_at IS NULL;

-- Derived. The first and last day of each file's records, by stage and own account.
CREATE TABLE coverage (
    file_id INTEGER NOT NULL,
    stage TEXT NOT NULL,
    account INTEGER NOT NULL,
    first_day INTEGER NOT NULL,
    last_day INTEGER NOT NULL,
    PRIMARY KEY (file_id, stage, account)
) STRICT, WITHOUT ROWID;

-- The tenants whose stored records have to be searched again, since what they are judged by has changed.
CREATE TABLE searches_due (
    tenant TEXT PRIMARY KEY,
    -- It grows with each change, so that one during a search is not lost.
    changes INTEGER NOT NULL,
    has_new_sensitivity INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO searches_due SELECT DISTINCT tenant, 1, 0 FROM imports;
