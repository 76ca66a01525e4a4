"""This package is Marrow, the second game. It shares the site with Eda, but no rules."""
