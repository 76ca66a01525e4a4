"""This package reads and writes files. Only its `eda` package knows a game's rules."""
