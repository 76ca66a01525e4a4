"""This app holds what players make of the rules: characters, parties and play."""
