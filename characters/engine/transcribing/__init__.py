"""This package works out a history for a character of whom only the finished sheet is known."""
