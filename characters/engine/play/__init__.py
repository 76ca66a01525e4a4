"""What happens at the table. Each rule takes a Record and any dice, and gives a Move."""
