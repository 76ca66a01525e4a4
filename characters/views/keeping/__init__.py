"""Keeping a character: portrait, journal, files, copies, retirement and the bin."""
