"""This package arranges a fight for one player: what they can do, and what is asked of them."""
