"""These views serve the read-only link to a character."""
