"""Views are grouped by feature. Each loads through `access`, and writes through an operation."""
