"""These forms write homebrew entries and import packs."""
