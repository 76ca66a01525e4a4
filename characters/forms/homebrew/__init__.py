"""The forms in which a GM writes rules. Types and limits come from the rules' own classes."""
