"""A party's table: the GM runs it, and the players watch."""
