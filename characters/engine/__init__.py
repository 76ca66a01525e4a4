"""The engine is Eda's rules as pure functions: no Django, no I/O, no clock, and dice passed in."""
