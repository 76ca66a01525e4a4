"""These views serve the Play tab, and keep a sheet readable without a connection."""
