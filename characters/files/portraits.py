"""Any picture as a portrait: upright, small, and with nothing in it but its pixels."""

import base64
import warnings
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from characters.files.errors import Unreadable
from characters.files.limits import MOST_PICTURE_BYTES, MOST_PIXELS, megabytes

# Sharp at 5 cm on paper.
SIDE = 640
MEDIA_TYPE = "image/jpeg"

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
_TOO_LARGE = f"The picture has more than {MOST_PIXELS // 10**6} million pixels."
_END_OF_JPEG = b"\xff\xd9"


def as_portrait(data: bytes) -> bytes:
    """A JPEG. One that is a portrait already comes back as it is, so copies do not blur."""
    if len(data) > MOST_PICTURE_BYTES:
        raise Unreadable(f"The picture is larger than {megabytes(MOST_PICTURE_BYTES)}.")
    try:
        with _open(data) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                raise Unreadable(_TOO_LARGE)
            if not _is_portrait(picture, data):
                return _redrawn(picture)
            picture.load()
            return data
    except Image.DecompressionBombError:
        raise Unreadable(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise Unreadable("That is not a JPEG, PNG, WebP, GIF, AVIF or BMP picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Unreadable("The picture is damaged, or was cut short.") from error


def data_url(portrait: bytes) -> str:
    return f"data:{MEDIA_TYPE};base64,{base64.b64encode(portrait).decode()}"


def read_portrait(url: str) -> bytes:
    try:
        return as_portrait(base64.b64decode("".join(url.split(",")[-1].split()), validate=True))
    except ValueError:
        raise Unreadable("this should be a picture as a base64 data: URL.", ("portrait",)) from None
    except Unreadable as error:
        raise Unreadable(str(error), ("portrait",)) from error


def _open(data: bytes) -> Image.Image:
    # Our own limit on pixels is lower than the one of which Pillow warns.
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        return Image.open(BytesIO(data), formats=_FORMATS)


def _is_portrait(picture: Image.Image, data: bytes) -> bool:
    return (
        isinstance(picture, JpegImageFile)
        and picture.mode == "RGB"
        and max(picture.size) <= SIDE
        and len(data) <= SIDE * SIDE
        and [(name, len(segment)) for name, segment in picture.applist] == [("APP0", 14)]
        and data.count(b"\xff\xda") == 1
        and data.find(_END_OF_JPEG) == len(data) - len(_END_OF_JPEG)
    )


def _redrawn(picture: Image.Image) -> bytes:
    picture.draft(None, (2 * SIDE, 2 * SIDE))
    if picture.mode.startswith("I"):
        picture = picture.point(lambda level: level / 256).convert("L")
    elif picture.mode in ("P", "1") or "transparency" in picture.info:
        picture = picture.convert("RGBA")
    picture.thumbnail((SIDE, SIDE))
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    # A new image has no metadata to pass on, and puts paper behind what was transparent.
    portrait = Image.new("RGB", upright.size, "white")
    portrait.paste(upright, mask=upright)
    portrait.save(written := BytesIO(), "JPEG", quality=85, optimize=True)
    return written.getvalue()
