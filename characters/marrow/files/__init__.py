"""Marrow's character file."""
