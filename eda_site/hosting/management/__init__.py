"""This package holds the `eda` commands that serve, back up and restore the site."""
