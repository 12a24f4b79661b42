-- The bytes of originals and attachments, once for each SHA-256. `import_files` and `attachments` commit to them.
CREATE TABLE documents (id INTEGER PRIMARY KEY, sha256 TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL) STRICT;
INSERT OR IGNORE INTO documents (sha256, bytes)
SELECT sha256, bytes FROM originals JOIN import_files ON id = file_id WHERE has_original
UNION ALL
SELECT sha256, bytes FROM attached_files JOIN attachments ON id = attachment_id WHERE erased_at IS NULL;
DROP TABLE originals;
DROP TABLE attached_files;

-- Those that an import will name in its commit.
CREATE TABLE staged_documents (sha256 TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
