"""Queries read rows as engine values, in a fixed number of database queries."""
