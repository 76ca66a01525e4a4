"""This package holds the GM's side of the table: a fight, its enemies, and clocks."""
