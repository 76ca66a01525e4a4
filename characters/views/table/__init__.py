"""These views serve a party's table, which the GM runs and the players watch."""
