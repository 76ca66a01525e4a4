"""This package holds the `eda` commands that deal with characters and players."""
