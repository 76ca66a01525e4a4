"""Files, in and out. Only `eda` knows a game."""
