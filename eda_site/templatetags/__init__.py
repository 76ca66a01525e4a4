"""These are the template tags that know nothing of any game."""
