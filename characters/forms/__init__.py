"""Forms turn what was typed into engine values. They judge the typing, never the rules."""
