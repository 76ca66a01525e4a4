"""These views serve the talent map and the planner."""
