"""The GM's side of the table: a fight, its enemies, and clocks."""
