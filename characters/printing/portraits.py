"""This module puts a character's cropped portrait on a printed page."""

from characters.engine.crop import DEFAULT_CROP, Crop
from characters.files.portraits import cropped, data_url
from characters.printing.options import Options


def portrait_url(jpeg: bytes | None, options: Options, crop: Crop = DEFAULT_CROP) -> str:
    """Return a data: URL, since a printed page can fetch nothing from the site."""
    return data_url(cropped(jpeg, crop, "L" if options.ink_saving else "RGB")) if jpeg else ""
