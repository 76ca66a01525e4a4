"""This package holds the rules of a party's stash: what is in it, and where that came from."""
