"""Rows to engine values, in a fixed number of queries."""
