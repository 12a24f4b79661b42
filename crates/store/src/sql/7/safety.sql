-- Every key that has signed this log's checkpoints. The private halves are not in the database.
CREATE TABLE signing_keys (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,
    -- Its signature over the recovery key, which may name its successor.
    consent TEXT NOT NULL,
    -- The size of the log when another key took over.
    retired_at_size INTEGER
) STRICT;

-- Hashes of the paths at which the folder has been opened. A copy finds the original's last head by them.
CREATE TABLE home (id INTEGER PRIMARY KEY CHECK (id = 1), place TEXT NOT NULL) STRICT;

-- What is known of events that this log has lost: the mark of each, and its number then.
CREATE TABLE lost_marks (
    mark TEXT NOT NULL,
    lost_seq INTEGER NOT NULL,
    -- The event that opened the gap, and its time.
    noticed_seq INTEGER NOT NULL,
    noticed_at INTEGER NOT NULL,
    PRIMARY KEY (mark, lost_seq)
) STRICT, WITHOUT ROWID;

-- Written to find out whether writing works again.
CREATE TABLE probe (id INTEGER PRIMARY KEY CHECK (id = 1), bytes BLOB NOT NULL) STRICT;

DROP INDEX entries_by_amount;
CREATE INDEX entries_by_amount ON entries (tenant_key, abs(amount), party_key, day);
CREATE INDEX operations_by_kind ON operations (tenant, kind, target) WHERE entry_id IS NULL;

-- Derived. Leads from a hash of anything that a party is known by to the party keys of its entries.
CREATE TABLE party_aliases (
    alias INTEGER NOT NULL,
    party_key INTEGER NOT NULL,
    PRIMARY KEY (alias, party_key)
) STRICT, WITHOUT ROWID;

-- Derived: how long a target has asked, with Retry-After, to be left alone.
CREATE TABLE target_pauses (target_id INTEGER PRIMARY KEY, since INTEGER NOT NULL, until INTEGER NOT NULL) STRICT;

-- Rows that a later import held too, and so did not store again. They count as long as either import does.
CREATE TABLE repeated_entries (
    entry_id INTEGER NOT NULL,
    repeated_by INTEGER NOT NULL,
    entry_file_id INTEGER NOT NULL,
    PRIMARY KEY (entry_id, repeated_by)
) STRICT, WITHOUT ROWID;
CREATE INDEX repeats_of_file ON repeated_entries (entry_file_id, repeated_by);
