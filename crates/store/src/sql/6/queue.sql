-- Derived from the above, for sorting and searching. Nothing that is shown is read from here.
CREATE TABLE case_order (
    case_id INTEGER PRIMARY KEY REFERENCES cases,
    title TEXT NOT NULL,
    -- The absolute amount in thousandths of its currency, or -1.
    size INTEGER NOT NULL,
    source TEXT,
    kind TEXT,
    currency TEXT,
    -- In minor units of `currency`.
    stake INTEGER,
    group_id INTEGER,
    risk INTEGER,
    opened_at INTEGER,
    changed_at INTEGER,
    due_at INTEGER
) STRICT;
CREATE INDEX order_by_number ON case_order (group_id);
CREATE INDEX order_by_opening ON case_order (group_id, opened_at);
CREATE INDEX order_by_change ON case_order (group_id, changed_at);
CREATE INDEX order_by_due_time ON case_order (group_id, due_at);
CREATE INDEX order_by_size ON case_order (group_id, size);
CREATE INDEX order_by_risk ON case_order (group_id, risk);
CREATE INDEX order_by_title ON case_order (group_id, title);

CREATE VIRTUAL TABLE case_search USING fts5 (words, tokenize = 'trigram case_sensitive 1');

-- Derived. Cases that no filter but a search or a time can tell apart share a group, which counts them
-- and adds up their stakes. Counts then read a few groups, and a page merges the groups' indexes.
CREATE TABLE case_groups (
    id INTEGER PRIMARY KEY,
    -- The columns from here to `currency` as one value, in which nulls are equal.
    mark TEXT NOT NULL UNIQUE,
    tenant TEXT NOT NULL,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    assignee TEXT,
    decision TEXT,
    is_imported INTEGER NOT NULL,
    is_postponed INTEGER NOT NULL,
    -- Null without a due time.
    is_overdue INTEGER,
    score INTEGER,
    source TEXT,
    kind TEXT,
    currency TEXT,
    count INTEGER NOT NULL,
    -- In two halves, since the whole could overflow.
    stake_high INTEGER NOT NULL,
    stake_low INTEGER NOT NULL
) STRICT;
CREATE INDEX groups_by_status ON case_groups (status);

CREATE VIEW case_marks AS
SELECT case_id, json_array(tenant, status, reason, assignee, decision, is_imported, is_postponed, is_overdue, score, source, kind, currency) AS mark,
    tenant, status, reason, assignee, decision, is_imported, is_postponed, is_overdue, score, source, kind, currency
FROM (
    SELECT case_id, tenant, status, reason, assignee, decision, source, kind, currency,
        import_id IS NOT NULL AS is_imported,
        follow_up_at IS NOT NULL AS is_postponed,
        iif(cases.due_at IS NULL, NULL, overdue_at IS NOT NULL) AS is_overdue,
        -- The least score of its confidence, as in `Confidence::least_score`, and 0 for the lowest.
        CASE WHEN score >= 85 THEN 85 WHEN score >= 60 THEN 60 WHEN score IS NOT NULL THEN 0 END AS score
    FROM cases JOIN case_order ON case_id = id
);
-- Setting a title, even to itself, moves the case into its group.
CREATE TRIGGER regroup AFTER UPDATE OF title ON case_order BEGIN
    UPDATE case_groups SET count = count - 1,
        stake_high = stake_high - coalesce(OLD.stake >> 24, 0), stake_low = stake_low - coalesce(OLD.stake & 0xffffff, 0)
    WHERE id = OLD.group_id;
    INSERT INTO case_groups
    SELECT NULL, mark, tenant, status, reason, assignee, decision, is_imported, is_postponed, is_overdue, score, source, kind, currency,
        1, coalesce(NEW.stake >> 24, 0), coalesce(NEW.stake & 0xffffff, 0)
    FROM case_marks WHERE case_id = NEW.case_id
    ON CONFLICT (mark) DO UPDATE SET count = count + 1, stake_high = stake_high + excluded.stake_high, stake_low = stake_low + excluded.stake_low;
    UPDATE case_order SET (group_id, risk, opened_at, changed_at, due_at) = (
        SELECT case_groups.id, (coalesce(case_groups.score, 0) << 55) + min(NEW.size, (1 << 55) - 2), opened_at, changed_at, coalesce(due_at, 1 << 62)
        FROM case_marks JOIN case_groups USING (mark) JOIN cases ON cases.id = case_id WHERE case_id = NEW.case_id
    ) WHERE case_id = NEW.case_id;
END;
CREATE TRIGGER place_new_case AFTER INSERT ON cases BEGIN
    INSERT INTO case_order (case_id, title, size) VALUES (NEW.id, '', -1);
    UPDATE case_order SET title = title WHERE case_id = NEW.id;
END;
CREATE TRIGGER place_changed_case AFTER UPDATE ON cases BEGIN
    UPDATE case_order SET title = title WHERE case_id = NEW.id;
END;
