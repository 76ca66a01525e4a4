"""A party's own rules."""
