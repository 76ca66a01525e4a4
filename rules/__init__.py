"""This package holds what the game is: its rules as values, their tables, and the reference."""
