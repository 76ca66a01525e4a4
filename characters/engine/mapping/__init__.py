"""The talent map: a character's pyramid, their tag paths, and how each talent stands to them."""
