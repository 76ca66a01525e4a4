"""Marrow's pages."""
