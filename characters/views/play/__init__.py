"""The Play tab, and what keeps a sheet readable without a connection."""
