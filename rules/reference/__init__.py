"""The rules as pages: at /rules/, and with their homebrew at a party's or a character's address."""
