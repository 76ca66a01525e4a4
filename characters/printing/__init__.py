"""Paper, for any game: `binding` makes a Document, and `press` makes its PDF."""
