-- Derived. Every tenant that an event names. The default one is listed only once it is in use.
CREATE TABLE tenants (name TEXT PRIMARY KEY, is_listed INTEGER NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO tenants
SELECT tenant, tenant != 'default' FROM (
    SELECT tenant FROM events UNION SELECT tenant FROM grants WHERE revoked_at IS NULL
) WHERE tenant IS NOT NULL;
UPDATE tenants SET is_listed = 1 WHERE name IN (
    SELECT tenant FROM operations UNION SELECT tenant FROM imports UNION SELECT tenant FROM rule_sets
    UNION SELECT tenant FROM targets UNION SELECT tenant FROM receivers
    UNION SELECT tenant FROM grants WHERE revoked_at IS NULL);
