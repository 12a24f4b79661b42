CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    name TEXT NOT NULL UNIQUE,
    is_local INTEGER NOT NULL,
    password TEXT,
    invitation_hash TEXT,
    invited_until INTEGER,
    deactivated_at INTEGER,
    stand_in TEXT,
    absent_from INTEGER,
    absent_until INTEGER
) STRICT;

CREATE TABLE tokens (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    account TEXT NOT NULL REFERENCES accounts (name),
    role TEXT NOT NULL,
    tenant TEXT,
    hash TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL,
    revoked_at INTEGER
) STRICT;

CREATE TABLE grants (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    account TEXT NOT NULL REFERENCES accounts (name),
    role TEXT NOT NULL,
    tenant TEXT,
    revoked_at INTEGER
) STRICT;
CREATE INDEX grants_of_account ON grants (account);

CREATE TABLE sign_ins (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    account TEXT NOT NULL REFERENCES accounts (name),
    hash TEXT NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL,
    ended_at INTEGER
) STRICT;

CREATE TABLE saved_filters (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    account TEXT NOT NULL,
    settings INTEGER NOT NULL,
    removed_at INTEGER
) STRICT;

-- Where `serve` last said that it can be reached, for invitations.
CREATE TABLE address (id INTEGER PRIMARY KEY CHECK (id = 1), url TEXT NOT NULL, pin TEXT) STRICT;

CREATE TABLE tenant_rules (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL UNIQUE,
    sensitivity TEXT NOT NULL,
    strict_matching INTEGER NOT NULL
) STRICT;

CREATE TABLE rule_sets (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    kind TEXT,
    rules INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_rule_set ON rule_sets (tenant, coalesce(kind, ''));

CREATE TABLE exceptions (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    party INTEGER NOT NULL,
    reason INTEGER NOT NULL,
    made_by TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    lifted_at INTEGER
) STRICT;

CREATE TABLE targets (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    name TEXT NOT NULL,
    settings INTEGER NOT NULL,
    access TEXT NOT NULL,
    removed_at INTEGER,
    UNIQUE (tenant, name)
) STRICT;

CREATE TABLE receivers (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    name TEXT NOT NULL,
    mode TEXT NOT NULL,
    source TEXT,
    access TEXT NOT NULL,
    disabled_at INTEGER,
    removed_at INTEGER
) STRICT;
CREATE UNIQUE INDEX one_receiver_per_name ON receivers (tenant, name) WHERE removed_at IS NULL;

-- Credentials, signing secrets and URLs that may hold either. No event or export ever has them.
CREATE TABLE confidential (id INTEGER PRIMARY KEY, body TEXT NOT NULL) STRICT;

CREATE TABLE callbacks (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    operation_id INTEGER NOT NULL REFERENCES operations,
    receiver_id INTEGER NOT NULL REFERENCES receivers,
    url TEXT NOT NULL,
    retired_at INTEGER
) STRICT;
CREATE INDEX callbacks_of_operation ON callbacks (operation_id);

-- Derived: the events that workflows are told of.
CREATE TABLE notices (
    seq INTEGER PRIMARY KEY,
    tenant TEXT NOT NULL,
    operation_id INTEGER NOT NULL
) STRICT;
CREATE INDEX notices_of_operation ON notices (operation_id);

-- The outbox. How a delivery ends is in the log; the tries in between are not.
CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL REFERENCES notices,
    operation_id INTEGER NOT NULL,
    receiver_id INTEGER NOT NULL REFERENCES receivers,
    callback_id INTEGER REFERENCES callbacks,
    status TEXT NOT NULL,
    tries INTEGER NOT NULL,
    -- When the next try is due, or when the delivery ended.
    at INTEGER NOT NULL,
    failure TEXT
) STRICT;
CREATE INDEX deliveries_of_operation ON deliveries (operation_id);
CREATE INDEX deliveries_unfinished ON deliveries (status, receiver_id, at) WHERE status != 'delivered';
