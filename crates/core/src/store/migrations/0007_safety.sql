CREATE INDEX operations_by_kind ON operations (tenant, kind, target) WHERE entry_id IS NULL;

-- Derived: how long a target has asked, with Retry-After, to be left alone.
CREATE TABLE target_pauses (target_id INTEGER PRIMARY KEY, since INTEGER NOT NULL, until INTEGER NOT NULL) STRICT;
