"""This package prints any game: `binding` builds a Document, and `press` makes its PDF."""
