"""The engine holds Marrow's rules as pure functions: no Django, no I/O, and dice passed in."""
