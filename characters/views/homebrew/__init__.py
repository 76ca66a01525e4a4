"""These views let a GM manage a party's own rules."""
