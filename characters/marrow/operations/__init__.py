"""The only writers of a Marrow character."""
