-- The log. `bytes` is the event; the other columns repeat parts of it for filtering.
CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    tenant TEXT,
    actor TEXT NOT NULL,
    type TEXT NOT NULL,
    operation_id INTEGER,
    -- The leaf hash, then the root of each Merkle subtree that this leaf completes.
    hashes BLOB NOT NULL,
    bytes TEXT NOT NULL
) STRICT;
CREATE INDEX events_of_operation ON events (operation_id) WHERE operation_id IS NOT NULL;
-- REPLACE fires no delete trigger, so it is the rule for inserts that stops it.
CREATE TRIGGER events_are_gapless BEFORE INSERT ON events
WHEN NEW.seq IS NOT (SELECT coalesce(max(seq), 0) + 1 FROM events)
BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
CREATE TRIGGER events_are_never_changed BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
CREATE TRIGGER events_are_never_deleted BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
CREATE INDEX repeats_by_time ON events (at) WHERE type = 'operation.repeated';
CREATE INDEX events_by_time ON events (at);
CREATE INDEX events_out_of_the_ordinary ON events (type)
WHERE type NOT IN ('attempt.started', 'attempt.reported', 'operation.repeated', 'delivery.made');
CREATE INDEX events_of_tenant ON events (tenant);

CREATE TABLE head (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    size INTEGER NOT NULL,
    -- The roots of the tree's complete subtrees, largest first.
    frontier BLOB NOT NULL
) STRICT;
INSERT INTO head VALUES (1, 0, x'');

-- Keys the digests of keys and content, which would otherwise be open to guessing from the log.
CREATE TABLE secret (id INTEGER PRIMARY KEY CHECK (id = 1), bytes BLOB NOT NULL) STRICT;

-- Text beside the log. Event `seq` holds SHA-256(salt || body).
CREATE TABLE contents (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    salt BLOB NOT NULL,
    body TEXT NOT NULL
) STRICT;

-- State. In each table, `seq` is the last event that changed the row and holds a copy of it.
CREATE TABLE origins (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    name TEXT NOT NULL,
    secret_hash TEXT NOT NULL,
    continues TEXT,
    replaces TEXT,
    backup_at INTEGER,
    restored_at INTEGER,
    reconciled_at INTEGER,
    lost_events INTEGER
) STRICT;

-- These two are not events, or each checkpoint would call for the next.
CREATE TABLE checkpoints (size INTEGER PRIMARY KEY, at INTEGER NOT NULL, note TEXT NOT NULL) STRICT;

CREATE TABLE chores (
    name TEXT PRIMARY KEY,
    tried_at INTEGER NOT NULL,
    done_at INTEGER,
    -- The size of the log that it covered when it was last done.
    size INTEGER,
    failure TEXT
) STRICT;

CREATE TABLE upkeep (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    seq INTEGER NOT NULL,
    settings INTEGER NOT NULL,
    webhook TEXT
) STRICT;
