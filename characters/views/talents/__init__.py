"""The talent map and the planner."""
