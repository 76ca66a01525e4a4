"""This package works out what a purchase does in a fight, and what is best to buy."""
