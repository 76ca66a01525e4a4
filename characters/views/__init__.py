"""Views by feature. Each gets its character from `access`, and changes it through an operation."""
