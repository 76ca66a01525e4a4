"""This package is the site's SQLite database backend."""
