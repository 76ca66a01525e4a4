"""This package serves the rules as pages: the book's, a party's or a character's."""
