"""A stand-in for a later version: one more table, a data migration, and pages that write."""
