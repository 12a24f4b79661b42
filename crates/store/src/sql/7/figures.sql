-- Derived. The overview's figures for a period are read from these two tables, which keep what a case
-- was at the time. Nothing that happens to it later changes that.

-- A row from each time that a case stopped being undecided until it was open again.
CREATE TABLE case_endings (
    id INTEGER PRIMARY KEY,
    case_id INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    reason TEXT NOT NULL,
    decision TEXT,
    is_imported INTEGER NOT NULL,
    -- Null without a due time.
    was_overdue INTEGER,
    currency TEXT,
    stake INTEGER,
    opened_at INTEGER NOT NULL,
    decided_at INTEGER NOT NULL,
    resolved_at INTEGER,
    reopened_at INTEGER
) STRICT;
CREATE INDEX endings_of_case ON case_endings (case_id);
CREATE INDEX endings_by_decision ON case_endings (decided_at) WHERE was_overdue IS NOT NULL;
CREATE INDEX endings_by_resolution ON case_endings (resolved_at);

-- The workflows' cases that were opened as suspected duplicates.
CREATE TABLE held_duplicates (
    case_id INTEGER PRIMARY KEY,
    tenant TEXT NOT NULL,
    source TEXT,
    currency TEXT,
    stake INTEGER,
    opened_at INTEGER NOT NULL
) STRICT;
CREATE INDEX held_duplicates_by_time ON held_duplicates (opened_at);

-- It holds nothing. Inserting a case's new status here keeps `case_endings` up.
CREATE VIEW case_moves (case_id, status, reason, decision, was_overdue, currency, stake, at) AS
SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL WHERE 0;
CREATE TRIGGER note_move INSTEAD OF INSERT ON case_moves BEGIN
    UPDATE case_endings SET reopened_at = NEW.at
    WHERE NEW.status = 'open' AND case_id = NEW.case_id AND reopened_at IS NULL;
    INSERT INTO case_endings (case_id, tenant, reason, decision, is_imported, was_overdue, currency, stake, opened_at, decided_at)
    SELECT id, tenant, NEW.reason, NEW.decision, import_id IS NOT NULL, NEW.was_overdue, NEW.currency, NEW.stake, opened_at, NEW.at
    FROM cases WHERE id = NEW.case_id AND NEW.status IN ('awaiting_outcome', 'resolved')
        AND NOT EXISTS (SELECT 1 FROM case_endings WHERE case_id = NEW.case_id AND reopened_at IS NULL);
    UPDATE case_endings SET resolved_at = NEW.at
    WHERE NEW.status = 'resolved' AND case_id = NEW.case_id AND reopened_at IS NULL AND +resolved_at IS NULL;
END;
CREATE TRIGGER follow_status AFTER UPDATE OF status ON cases WHEN NEW.status != OLD.status BEGIN
    INSERT INTO case_moves
    SELECT NEW.id, NEW.status, NEW.reason, NEW.decision, iif(NEW.due_at IS NULL, NULL, NEW.overdue_at IS NOT NULL), currency, stake, NEW.changed_at
    FROM case_order WHERE case_id = NEW.id;
END;
-- A new case gets its kind, source and stake in the commit that opens it.
CREATE TRIGGER note_held_duplicate AFTER UPDATE OF kind ON case_order WHEN OLD.kind IS NULL AND NEW.kind IS NOT NULL BEGIN
    INSERT INTO held_duplicates
    SELECT id, tenant, NEW.source, NEW.currency, NEW.stake, opened_at
    FROM cases WHERE id = NEW.case_id AND reason = 'suspected_duplicate' AND import_id IS NULL
        AND NOT EXISTS (SELECT 1 FROM held_duplicates WHERE case_id = NEW.case_id);
END;

-- For the cases that exist, the log says how each stood after every event.
CREATE TABLE logged_amounts (version_id INTEGER PRIMARY KEY, currency TEXT, size INTEGER);
INSERT OR IGNORE INTO logged_amounts
SELECT version_id, fields ->> 0, abs(amount) FROM entries WHERE version_id IS NOT NULL
UNION ALL
SELECT operations.version_id, fields ->> 0, abs(amount) FROM operations JOIN entries ON entries.id = entry_id;

CREATE TABLE logged_cases AS
SELECT cases.id AS case_id, events.seq, events.at, value ->> 'subject_id' AS subject_id,
    value ->> 'status' AS status, value ->> 'reason' AS reason, value ->> 'decision' AS decision,
    iif(value ->> 'due_at' IS NULL, NULL, value ->> 'overdue_at' IS NOT NULL) AS was_overdue,
    currency, coalesce(iif(value ->> 'reason' = 'suspected_duplicate', value ->> 'at_risk', NULL), size) AS stake
FROM cases CROSS JOIN events ON events.operation_id = cases.operation_id
CROSS JOIN json_each(events.bytes, '$.state.cases')
LEFT JOIN logged_amounts ON logged_amounts.version_id = value ->> 'subject_id'
WHERE value ->> 'id' = cases.id;

INSERT INTO case_moves
SELECT case_id, status, reason, decision, was_overdue, currency, stake, at FROM logged_cases ORDER BY seq;
INSERT INTO held_duplicates
SELECT cases.id, tenant, (SELECT source FROM triggers WHERE version_id = opening.subject_id ORDER BY id), currency, stake, opened_at
FROM (SELECT case_id, min(seq), reason, subject_id, currency, stake FROM logged_cases GROUP BY case_id) AS opening
JOIN cases ON cases.id = opening.case_id
WHERE opening.reason = 'suspected_duplicate' AND import_id IS NULL;
DROP TABLE logged_cases;
DROP TABLE logged_amounts;
