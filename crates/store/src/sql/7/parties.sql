-- Derived. Leads from a hash of anything that a party of the master data is known by to its number.
CREATE TABLE party_marks (
    mark INTEGER NOT NULL,
    tenant TEXT NOT NULL,
    number TEXT NOT NULL,
    PRIMARY KEY (mark, tenant, number)
) STRICT, WITHOUT ROWID;

CREATE INDEX marks_of_party ON party_marks (tenant, number);
