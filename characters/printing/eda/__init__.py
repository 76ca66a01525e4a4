"""What Eda prints: the sheet, cards, the rules in brief and the XP history."""
