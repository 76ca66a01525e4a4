"""These views serve a party's encounters, to its GMs alone."""
