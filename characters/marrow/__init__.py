"""Marrow, the second game. It shares the site with Eda, and none of its rules."""
