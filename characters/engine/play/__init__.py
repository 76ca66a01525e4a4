"""This package holds the rules of play. Each takes a Record and any dice, and returns a Move."""
