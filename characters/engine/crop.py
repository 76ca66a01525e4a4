"""A crop says which square of a character's portrait is shown, on screen and on paper alike."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from rules.values import Strict

# A stored portrait is small, and a smaller part of it would blur on paper.
MOST_ZOOM = 400


@dataclass(frozen=True, kw_only=True)
class Crop(Strict):
    """A crop is a square's place and zoom in percent, so that it fits a picture of any size."""

    # From the left edge to the right one.
    x: Annotated[int, Interval(ge=0, le=100)] = 50
    # From the top, where a standing figure has its head, to the bottom.
    y: Annotated[int, Interval(ge=0, le=100)] = 0
    # At 100 the square is as large as the picture allows.
    zoom: Annotated[int, Interval(ge=100, le=MOST_ZOOM)] = 100

    def square(self, width: int, height: int) -> tuple[int, int, int]:
        """Return the left, the top and the side in pixels. static/js/crop.js does the same sums."""
        side = max(1, min(width, height) * 100 // self.zoom)
        return (width - side) * self.x // 100, (height - side) * self.y // 100, side


DEFAULT_CROP = Crop()
