"""A party's pages. Each gets the visitor's seat from `access`."""
