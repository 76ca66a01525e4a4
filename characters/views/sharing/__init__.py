"""The read-only link to a character."""
