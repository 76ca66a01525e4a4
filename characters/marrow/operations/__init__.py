"""These operations are the only code that writes a Marrow character."""
