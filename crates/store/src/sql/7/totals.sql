-- Derived. The overview's figures for all time, kept up as things happen, so that reading them scans nothing.
CREATE TABLE totals (
    figure TEXT NOT NULL,
    tenant TEXT NOT NULL,
    -- A reason or a source.
    label TEXT NOT NULL,
    -- For `resolved`: the seconds that it took, cut to two significant digits.
    least_seconds INTEGER NOT NULL,
    currency TEXT NOT NULL,
    count INTEGER NOT NULL,
    -- In two halves, since the whole could overflow.
    stake_high INTEGER NOT NULL,
    stake_low INTEGER NOT NULL,
    PRIMARY KEY (figure, tenant, label, least_seconds, currency)
) STRICT, WITHOUT ROWID;

-- It holds nothing. A row that is inserted here is added to its total, `count` times.
CREATE VIEW additions (count, figure, tenant, label, seconds, currency, stake) AS
SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL WHERE 0;
CREATE TRIGGER add_to_totals INSTEAD OF INSERT ON additions BEGIN
    INSERT INTO totals VALUES (
        NEW.figure, NEW.tenant, coalesce(NEW.label, ''),
        coalesce(CAST(substr(substr(NEW.seconds, 1, 2) || '00000000000000000', 1, length(NEW.seconds)) AS INTEGER), 0),
        coalesce(NEW.currency, ''), NEW.count,
        NEW.count * coalesce(NEW.stake >> 24, 0), NEW.count * coalesce(NEW.stake & 0xffffff, 0))
    ON CONFLICT DO UPDATE SET count = count + excluded.count,
        stake_high = stake_high + excluded.stake_high, stake_low = stake_low + excluded.stake_low;
END;

CREATE VIEW workflow_operations AS SELECT id, tenant FROM operations WHERE entry_id IS NULL AND kind NOT IN ('(found)', '(transfer)');

-- What each ending counts for. `statistics/past.rs` says the same of a period.
CREATE VIEW ending_figures (id, figure, tenant, label, seconds, currency, stake) AS
SELECT id, iif(was_overdue, 'deadlines_missed', 'deadlines_met'), tenant, NULL, NULL, currency, stake FROM case_endings
WHERE reopened_at IS NULL AND was_overdue IS NOT NULL
UNION ALL
SELECT id, 'resolved', tenant, reason, max(resolved_at - opened_at, 0) / 1000, NULL, NULL FROM case_endings
WHERE reopened_at IS NULL AND resolved_at IS NOT NULL AND decision IS NOT NULL
UNION ALL
SELECT id, 'stopped', tenant, NULL, NULL, currency, stake FROM case_endings
WHERE reopened_at IS NULL AND resolved_at IS NOT NULL AND reason = 'suspected_duplicate' AND NOT is_imported
    AND decision IN ('confirm_existing', 'discard')
UNION ALL
SELECT id, 'cases_that_settled', tenant, NULL, NULL, NULL, NULL FROM case_endings
WHERE reopened_at IS NULL AND resolved_at IS NOT NULL AND decision IS NULL
    AND EXISTS (SELECT 1 FROM cases JOIN workflow_operations ON workflow_operations.id = operation_id WHERE cases.id = case_id);

CREATE INDEX endings_by_duration ON case_endings (reason, max(resolved_at - opened_at, 0) / 1000, tenant)
WHERE reopened_at IS NULL AND resolved_at IS NOT NULL AND decision IS NOT NULL;

CREATE TRIGGER count_new_ending AFTER INSERT ON case_endings BEGIN
    INSERT INTO additions SELECT 1, figure, tenant, label, seconds, currency, stake FROM ending_figures WHERE id = NEW.id;
END;
CREATE TRIGGER uncount_ending BEFORE UPDATE ON case_endings BEGIN
    INSERT INTO additions SELECT -1, figure, tenant, label, seconds, currency, stake FROM ending_figures WHERE id = OLD.id;
END;
CREATE TRIGGER recount_ending AFTER UPDATE ON case_endings BEGIN
    INSERT INTO additions SELECT 1, figure, tenant, label, seconds, currency, stake FROM ending_figures WHERE id = NEW.id;
END;
CREATE TRIGGER count_held_duplicate AFTER INSERT ON held_duplicates BEGIN
    INSERT INTO additions VALUES (1, 'held_duplicates', NEW.tenant, NEW.source, NULL, NEW.currency, NEW.stake);
END;
CREATE TRIGGER count_skipped_repeat AFTER INSERT ON skipped_repeats BEGIN
    INSERT INTO additions (count, figure, tenant, label) VALUES (1, 'skipped_repeats', NEW.tenant, NEW.source);
END;

-- An operation counts once its record has been seen in the target, or once it has a case.
CREATE TRIGGER count_case AFTER INSERT ON cases BEGIN
    INSERT INTO additions (count, figure, tenant)
    SELECT 1, 'operations_with_case', tenant FROM workflow_operations WHERE id = NEW.operation_id;
    INSERT INTO additions (count, figure, tenant)
    SELECT -1, 'operations_without_case', tenant FROM workflow_operations WHERE id = NEW.operation_id
        AND EXISTS (SELECT 1 FROM observations WHERE operation_id = NEW.operation_id AND presence = 'present');
END;
CREATE TRIGGER count_success AFTER INSERT ON observations WHEN NEW.presence = 'present' BEGIN
    INSERT INTO additions (count, figure, tenant)
    SELECT 1, 'operations_without_case', tenant FROM workflow_operations WHERE id = NEW.operation_id
        AND NOT EXISTS (SELECT 1 FROM cases WHERE operation_id = NEW.operation_id)
        AND NOT EXISTS (SELECT 1 FROM observations WHERE operation_id = NEW.operation_id AND presence = 'present' AND id != NEW.id);
END;

INSERT INTO additions SELECT 1, figure, tenant, label, seconds, currency, stake FROM ending_figures;
INSERT INTO additions SELECT 1, 'held_duplicates', tenant, source, NULL, currency, stake FROM held_duplicates;
INSERT INTO additions (count, figure, tenant, label) SELECT 1, 'skipped_repeats', tenant, source FROM skipped_repeats;
INSERT INTO additions (count, figure, tenant)
SELECT 1, iif(id IN (SELECT operation_id FROM cases), 'operations_with_case', 'operations_without_case'), tenant FROM workflow_operations
WHERE id IN (SELECT operation_id FROM cases UNION SELECT operation_id FROM observations WHERE presence = 'present');
