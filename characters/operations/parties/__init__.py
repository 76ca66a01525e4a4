"""These operations write to parties. Each locks the party, then the characters that it changes."""
