"""This package runs simulations for the site, in a worker process. `queue` is the way in."""
