"""These views serve the Play tab, and cache a sheet for reading offline."""
