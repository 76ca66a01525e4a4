"""The cheapest legal way to own some talents. `routes` is the way in."""
