"""These views serve a party's pages, apart from its table and its homebrew."""
