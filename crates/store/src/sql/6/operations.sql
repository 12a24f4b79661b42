CREATE TABLE operations (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    key INTEGER NOT NULL,
    key_digest TEXT NOT NULL,
    kind TEXT NOT NULL,
    target TEXT,
    version_id INTEGER NOT NULL,
    deadline_at INTEGER,
    entry_id INTEGER,
    group_name INTEGER,
    group_digest TEXT,
    corrects_digest TEXT,
    max_attempts INTEGER,
    backoff_seconds INTEGER,
    readback_at INTEGER,
    readback_until INTEGER,
    sighting TEXT,
    sighted_ids TEXT,
    sighting_failure TEXT,
    sighted_at INTEGER,
    difference TEXT,
    expired_at INTEGER
) STRICT;
CREATE UNIQUE INDEX operations_by_key ON operations (key_digest);
CREATE INDEX operations_by_deadline ON operations (deadline_at) WHERE deadline_at IS NOT NULL;
CREATE UNIQUE INDEX operation_of_entry ON operations (entry_id) WHERE entry_id IS NOT NULL;
CREATE INDEX operations_by_group ON operations (group_digest) WHERE group_digest IS NOT NULL;
CREATE INDEX operations_by_original ON operations (corrects_digest) WHERE corrects_digest IS NOT NULL;
CREATE INDEX operations_by_readback ON operations (readback_at) WHERE readback_at IS NOT NULL;

CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    operation_id INTEGER NOT NULL REFERENCES operations,
    previous_id INTEGER REFERENCES versions,
    fingerprint TEXT NOT NULL,
    document INTEGER,
    payload INTEGER,
    presumed TEXT NOT NULL,
    set_aside TEXT,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX versions_of_operation ON versions (operation_id);
CREATE INDEX versions_by_fingerprint ON versions (fingerprint) WHERE fingerprint != '';
CREATE INDEX first_versions_by_time ON versions (created_at) WHERE previous_id IS NULL;

CREATE TABLE triggers (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    version_id INTEGER NOT NULL REFERENCES versions,
    source TEXT NOT NULL,
    source_id INTEGER,
    digest TEXT NOT NULL,
    occurred_at INTEGER,
    received_at INTEGER NOT NULL,
    sent_by TEXT
) STRICT;
CREATE UNIQUE INDEX triggers_of_version ON triggers (version_id, digest);
CREATE INDEX triggers_by_digest ON triggers (digest) WHERE source_id IS NOT NULL;

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    operation_id INTEGER NOT NULL REFERENCES operations,
    version_id INTEGER NOT NULL REFERENCES versions,
    mark TEXT NOT NULL,
    verdict TEXT CHECK (verdict IN ('execute', 'update')),
    decision_id INTEGER REFERENCES decisions,
    started_at INTEGER,
    lease_expires_at INTEGER,
    outcome TEXT,
    ended_at INTEGER,
    overtaken INTEGER NOT NULL,
    target_id TEXT,
    detail INTEGER,
    CHECK ((verdict IS NULL) = (lease_expires_at IS NULL))
) STRICT;
CREATE INDEX attempts_of_operation ON attempts (operation_id);
CREATE UNIQUE INDEX one_attempt_per_approval ON attempts (decision_id) WHERE decision_id IS NOT NULL;
CREATE UNIQUE INDEX one_attempt_at_a_time ON attempts (operation_id) WHERE outcome IS NULL;

CREATE TABLE observations (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    operation_id INTEGER NOT NULL REFERENCES operations,
    presence TEXT NOT NULL,
    target_id TEXT,
    basis TEXT NOT NULL,
    observer TEXT NOT NULL,
    observed_at INTEGER NOT NULL,
    decision_id INTEGER REFERENCES decisions,
    retracted_at INTEGER,
    condition TEXT
) STRICT;
CREATE INDEX observations_of_operation ON observations (operation_id);
CREATE INDEX observations_by_target_id ON observations (target_id) WHERE target_id IS NOT NULL;

CREATE TABLE cases (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    nonce TEXT NOT NULL,
    tenant TEXT NOT NULL,
    operation_id INTEGER NOT NULL REFERENCES operations,
    subject_id INTEGER NOT NULL REFERENCES versions,
    version INTEGER NOT NULL,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    assignee TEXT,
    decision TEXT,
    question INTEGER,
    opened_at INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    import_id INTEGER,
    score INTEGER,
    grounds TEXT,
    at_risk INTEGER,
    rule TEXT,
    holds TEXT,
    due_at INTEGER,
    overdue_at INTEGER,
    follow_up_at INTEGER
) STRICT;
CREATE UNIQUE INDEX one_case_per_operation ON cases (operation_id);
CREATE INDEX cases_by_status ON cases (status);
CREATE INDEX cases_of_import ON cases (import_id, status) WHERE import_id IS NOT NULL;

CREATE TABLE links (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    case_id INTEGER NOT NULL REFERENCES cases,
    version_id INTEGER NOT NULL REFERENCES versions
) STRICT;
CREATE UNIQUE INDEX links_of_case ON links (case_id, version_id);
CREATE INDEX links_of_version ON links (version_id);

CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    case_id INTEGER NOT NULL REFERENCES cases,
    version_id INTEGER NOT NULL REFERENCES versions,
    replaced_id INTEGER REFERENCES versions,
    choice TEXT NOT NULL,
    cause TEXT NOT NULL,
    reason INTEGER NOT NULL,
    evidence INTEGER NOT NULL,
    decided_by TEXT NOT NULL,
    decided_at INTEGER NOT NULL,
    approved_by TEXT,
    target_id TEXT,
    action TEXT,
    target_checked INTEGER NOT NULL,
    expires_at INTEGER,
    progress TEXT NOT NULL,
    progress_at INTEGER NOT NULL,
    reference INTEGER,
    reopened_at INTEGER,
    CHECK ((choice = 'compensate') = (action IS NOT NULL))
) STRICT;
CREATE INDEX decisions_of_case ON decisions (case_id);
CREATE UNIQUE INDEX one_unused_approval ON decisions (case_id) WHERE progress = 'approved';
CREATE INDEX decisions_by_time ON decisions (decided_at);
CREATE INDEX compensations_by_progress ON decisions (progress, progress_at) WHERE choice = 'compensate';

CREATE TABLE dispositions (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    decision_id INTEGER NOT NULL REFERENCES decisions,
    version_id INTEGER NOT NULL REFERENCES versions,
    is_offset INTEGER NOT NULL
) STRICT;
CREATE INDEX dispositions_of_decision ON dispositions (decision_id);
CREATE INDEX offsets_of_version ON dispositions (version_id) WHERE is_offset;

CREATE TABLE attachments (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    case_id INTEGER NOT NULL REFERENCES cases,
    name INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    size INTEGER NOT NULL,
    added_by TEXT NOT NULL,
    added_at INTEGER NOT NULL,
    erased_at INTEGER
) STRICT;
CREATE INDEX attachments_of_case ON attachments (case_id);

-- attachments.sha256 commits to these.
CREATE TABLE attached_files (attachment_id INTEGER PRIMARY KEY, bytes BLOB NOT NULL) STRICT;
