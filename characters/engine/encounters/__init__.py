"""An encounter is a fight that a GM prepares ahead: groups of enemies, with what they are worth."""
