"""Eda's files: the character, the pack, and what is only written."""
