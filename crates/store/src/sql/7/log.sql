-- Derived. The requests that got `skip` as repeats.
CREATE TABLE skipped_repeats (
    at INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (at, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO skipped_repeats
SELECT at, seq, coalesce(tenant, ''), coalesce(bytes ->> '$.facts.source', '') FROM events
WHERE type = 'operation.repeated' AND iif(json_valid(bytes), bytes ->> '$.facts.verdict', NULL) = 'skip';

-- Derived. Everyone who has caused an event, so that a search need not read all events for a name.
CREATE TABLE actors (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
INSERT INTO actors SELECT DISTINCT actor FROM events;

-- The log. `bytes` is the event, compressed as in `packing.rs`. The other columns repeat parts of it for filtering.
CREATE TABLE packed_events (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    tenant TEXT,
    actor TEXT NOT NULL,
    type TEXT NOT NULL,
    operation_id INTEGER,
    -- The leaf hash, then the root of each Merkle subtree that this leaf completes.
    hashes BLOB NOT NULL,
    bytes BLOB NOT NULL
) STRICT;
INSERT INTO packed_events SELECT seq, at, tenant, actor, type, operation_id, hashes, pack(bytes) FROM events;
DROP TABLE events;
ALTER TABLE packed_events RENAME TO events;

CREATE INDEX events_of_operation ON events (operation_id) WHERE operation_id IS NOT NULL;
CREATE INDEX events_by_time ON events (at);
CREATE INDEX events_out_of_the_ordinary ON events (type)
WHERE type NOT IN ('attempt.started', 'attempt.reported', 'operation.repeated', 'delivery.made');
CREATE INDEX events_of_tenant ON events (tenant);
-- REPLACE fires no delete trigger, so it is the rule for inserts that stops it.
CREATE TRIGGER events_are_gapless BEFORE INSERT ON events
WHEN NEW.seq IS NOT (SELECT coalesce(max(seq), 0) + 1 FROM events)
BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
CREATE TRIGGER events_are_never_changed BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
CREATE TRIGGER events_are_never_deleted BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;

-- Derived, as in `text_search.rs`.
CREATE VIRTUAL TABLE contents_search USING fts5 (words, content = '', detail = none, tokenize = 'trigram case_sensitive 1');
CREATE VIRTUAL TABLE observations_search USING fts5 (words, content = '', detail = none, tokenize = 'trigram case_sensitive 1');
