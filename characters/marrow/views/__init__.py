"""These views serve Marrow's pages."""
