"""The planner finds the cheapest legal way to own some talents.

Its entry points are in `routes`.
"""
