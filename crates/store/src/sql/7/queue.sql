-- `queue/groups.rs` keeps `case_order` and `case_groups` from now on, and spells the marks alike.
DROP TRIGGER place_changed_case;
DROP TRIGGER place_new_case;
DROP TRIGGER regroup;
DROP VIEW case_marks;

-- For the latest change to any import's cases.
CREATE INDEX findings_by_change ON cases (seq) WHERE import_id IS NOT NULL;
