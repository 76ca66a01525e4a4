"""Django finds a command in each of these modules."""
