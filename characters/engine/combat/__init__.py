"""This package plays commands on characters and creatures alike. `playing.play` is the way in."""
