"""These views serve a character's portrait, journal, files, copies, retirement and the bin."""
