-- Derived. The versions that each trigger has delivered under a derived key. Requests with a key of their own never ask.
CREATE TABLE keyless_triggers (
    digest TEXT NOT NULL,
    trigger_id INTEGER NOT NULL,
    PRIMARY KEY (digest, trigger_id)
) STRICT, WITHOUT ROWID;
INSERT INTO keyless_triggers
SELECT digest, triggers.id FROM triggers JOIN versions ON versions.id = triggers.version_id
JOIN operations ON operations.id = operation_id JOIN contents ON contents.id = key
WHERE source_id IS NOT NULL AND body GLOB 'derived:*';
DROP INDEX triggers_by_digest;

-- A few bytes of the fingerprint find a version as well as all do, in a quarter of the pages.
DROP INDEX versions_by_fingerprint;
CREATE INDEX versions_by_fingerprint ON versions (unhex(substr(fingerprint, 1, 8))) WHERE fingerprint != '';

-- The look-alikes that an import has found, as JSON, until their cases are open.
CREATE TABLE pending_findings (id INTEGER PRIMARY KEY, import_id INTEGER NOT NULL, finding TEXT NOT NULL) STRICT;
