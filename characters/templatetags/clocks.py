"""This filter draws the segments of a progress clock."""

from functools import cache
from math import cos, sin, tau

from django import template

register = template.Library()

RADIUS = 46


@register.filter
@cache
def wedges(segments: int) -> tuple[str, ...]:
    """An SVG path for each segment of a circle about the origin, clockwise from the top."""
    angles = (tau * n / segments for n in range(segments + 1))
    rim = [f"{RADIUS * sin(angle):.1f} {-RADIUS * cos(angle):.1f}" for angle in angles]
    return tuple(f"M0 0L{rim[n]}A{RADIUS} {RADIUS} 0 0 1 {rim[n + 1]}Z" for n in range(segments))
