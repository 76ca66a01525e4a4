"""This package plays a fight out many times, by commands alone. `runs.simulate` is the way in."""
