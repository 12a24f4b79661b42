CREATE TABLE imports (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    imported_by TEXT NOT NULL,
    imported_at INTEGER NOT NULL,
    sensitivity TEXT NOT NULL,
    least_amount INTEGER NOT NULL,
    salt INTEGER NOT NULL,
    entries_hash TEXT NOT NULL,
    withdrawn_at INTEGER,
    withdrawal_reason INTEGER
) STRICT;

CREATE TABLE import_files (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    import_id INTEGER NOT NULL REFERENCES imports,
    name INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    format TEXT NOT NULL,
    class TEXT NOT NULL,
    owner INTEGER,
    row_count INTEGER NOT NULL,
    new_count INTEGER NOT NULL,
    skipped_count INTEGER NOT NULL,
    has_original INTEGER NOT NULL
) STRICT;
CREATE INDEX files_of_import ON import_files (import_id);

CREATE TABLE layouts (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    signature TEXT NOT NULL,
    mapping INTEGER NOT NULL,
    UNIQUE (tenant, signature)
) STRICT;

-- Too many rows to copy into events: imports.entries_hash, party_lists.parties_hash and
-- import_files.sha256 commit to these three instead.

-- A row of a file counts from the commit that adds its import; until then it is only staged.
-- A row with a version_id repeats a workflow's document, so that one search finds both kinds.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    import_id INTEGER,
    file_id INTEGER,
    line INTEGER,
    version_id INTEGER,
    replaces INTEGER,
    -- Hashes of the tenant, and of tenant and party.
    tenant_key INTEGER NOT NULL,
    party_key INTEGER NOT NULL,
    identity INTEGER NOT NULL,
    day INTEGER NOT NULL,
    amount INTEGER NOT NULL,
    -- Currency, class, nature and the texts, as a JSON array.
    fields TEXT NOT NULL
) STRICT;
CREATE INDEX entries_by_amount ON entries (abs(amount), party_key, day);
CREATE INDEX entries_by_replaced ON entries (replaces) WHERE replaces IS NOT NULL;

CREATE TABLE parties (
    tenant TEXT NOT NULL,
    number TEXT NOT NULL,
    name TEXT NOT NULL,
    vat_id TEXT NOT NULL,
    iban TEXT NOT NULL,
    PRIMARY KEY (tenant, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE party_lists (
    id INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    tenant TEXT NOT NULL UNIQUE,
    salt INTEGER NOT NULL,
    parties_hash TEXT NOT NULL
) STRICT;

CREATE TABLE originals (file_id INTEGER PRIMARY KEY, bytes BLOB NOT NULL) STRICT;

-- Derived. Finds entries by reference, by GUID, or by amount and day where they have no reference.
-- It is a table and not an index, so that an import can fill it in its own order.
CREATE TABLE entry_keys (
    key INTEGER NOT NULL,
    day INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    PRIMARY KEY (key, day, entry_id)
) STRICT, WITHOUT ROWID;

-- Holds a row while an import is being staged, so that one that was cut off gets cleared away.
CREATE TABLE staging (import_id INTEGER PRIMARY KEY) STRICT;
