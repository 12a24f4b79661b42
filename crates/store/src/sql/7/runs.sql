CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    name INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    file INTEGER,
    is_utf8 INTEGER NOT NULL,
    message_digest TEXT,
    known_through INTEGER NOT NULL,
    version INTEGER NOT NULL,
    checked_by TEXT NOT NULL,
    checked_at INTEGER NOT NULL,
    books_through TEXT,
    bank_through TEXT,
    replaced_by INTEGER,
    withdrawn_at INTEGER,
    copied_at INTEGER
) STRICT;
CREATE INDEX runs_by_file ON runs (tenant, sha256);

CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    run_id INTEGER NOT NULL REFERENCES runs,
    position INTEGER NOT NULL,
    mark TEXT NOT NULL,
    document INTEGER NOT NULL,
    amount INTEGER NOT NULL,
    currency TEXT NOT NULL,
    first_day INTEGER NOT NULL,
    last_day INTEGER NOT NULL,
    batch INTEGER NOT NULL,
    batch_total INTEGER NOT NULL,
    objections TEXT,
    remarks TEXT,
    evidence INTEGER,
    case_id INTEGER,
    bill_case_id INTEGER
) STRICT;
CREATE UNIQUE INDEX transfers_of_run ON transfers (run_id, position);
CREATE INDEX transfers_by_amount ON transfers (tenant, amount, last_day);
CREATE INDEX questioned_transfers ON transfers (run_id) WHERE objections IS NOT NULL OR case_id IS NOT NULL;
CREATE INDEX transfers_with_case ON transfers (tenant, last_day) WHERE case_id IS NOT NULL;
CREATE INDEX transfers_of_case ON transfers (case_id) WHERE case_id IS NOT NULL;
CREATE INDEX transfers_of_bill ON transfers (bill_case_id) WHERE bill_case_id IS NOT NULL;
