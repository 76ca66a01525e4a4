"""This package prints Eda's sheet, its cards, the rules in brief and the XP history."""
