"""This module makes a portrait of any picture: a small, upright sRGB JPEG with no metadata."""

import base64
import struct
import threading
import warnings
from contextlib import closing, suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageFile, ImageOps, PngImagePlugin, UnidentifiedImageError
from PIL.ExifTags import Base as Tag
from PIL.JpegImagePlugin import JpegImageFile
from pillow_heif import register_heif_opener

from characters.engine.crop import Crop
from characters.files.errors import Unreadable
from characters.files.limits import MOST_PICTURE_BYTES, MOST_PIXELS, megabytes

# The whole picture is sharp at 5 cm on paper, and its cropped square at 2.5 cm.
SIDE = 640
_CROPPED_SIDE = 320
MEDIA_TYPE = "image/jpeg"
# Each row costs memory of its own, however narrow it is. This is also the most that JPEG allows.
_LONGEST_SIDE = 65_535

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "BMP")
_TOO_LARGE = f"The picture has more than {MOST_PIXELS // 10**6} million pixels."
_END_OF_JPEG = b"\xff\xd9"
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
_STRIP_ROWS = 64
# A decoded picture can take hundreds of megabytes, so a process holds only one at a time.
_decoding = threading.Lock()

register_heif_opener()
# Photoshop can leave megabytes of XMP in a PNG. The limit on all its text together still holds.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY


def as_portrait(data: bytes) -> bytes:
    """Return a JPEG. One that is a portrait already comes back as it is, so copies do not blur."""
    if len(data) > MOST_PICTURE_BYTES:
        raise Unreadable(f"The picture is larger than {megabytes(MOST_PICTURE_BYTES)}.")
    try:
        # Pillow warns of odd metadata, which is dropped, and of more pixels than we allow.
        with _decoding, warnings.catch_warnings(action="ignore"):
            return _converted(data)
    except Image.DecompressionBombError:
        raise Unreadable(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise Unreadable(
            "That is not a JPEG, PNG, HEIC, WebP, GIF, AVIF or BMP picture, or it is damaged."
        ) from None
    except _DAMAGE as error:
        raise Unreadable("The picture is damaged, or was cut short.") from error


def cropped(portrait: bytes, crop: Crop, mode: str = "RGB") -> bytes:
    """Return the square JPEG that pages and paper show, in color or, for mode "L", in gray."""
    picture = Image.open(BytesIO(portrait))
    left, top, side = crop.square(*picture.size)
    square = picture.crop((left, top, left + side, top + side)).convert(mode)
    square.thumbnail((_CROPPED_SIDE, _CROPPED_SIDE))
    return _jpeg(square)


def size_of(portrait: bytes) -> tuple[int, int]:
    return Image.open(BytesIO(portrait)).size


def data_url(portrait: bytes) -> str:
    return f"data:{MEDIA_TYPE};base64,{base64.b64encode(portrait).decode()}"


def read_portrait(url: str) -> bytes:
    try:
        return as_portrait(base64.b64decode("".join(url.split(",")[-1].split()), validate=True))
    except ValueError:
        raise Unreadable("this should be a picture as a base64 data: URL.", ("portrait",)) from None
    except Unreadable as error:
        raise Unreadable(str(error), ("portrait",)) from error


def _converted(data: bytes) -> bytes:
    # Importing WeasyPrint turns this on for the whole process, and half a picture would then pass.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    with closing(Image.open(BytesIO(data), formats=_FORMATS)) as picture:
        if picture.width * picture.height > MOST_PIXELS:
            raise Unreadable(_TOO_LARGE)
        if max(picture.size) > _LONGEST_SIDE:
            raise Unreadable(f"The picture is more than {_LONGEST_SIDE:,} pixels long.")
        if _is_portrait(picture, data):
            picture.load()
            return data
        small = _shrunk(picture)
        # A new image has no metadata to pass on, and puts paper behind what was transparent.
        portrait = Image.new("RGB", small.size, "white")
        opacity = small if small.mode == "RGBA" else None
        portrait.paste(_in_srgb(small, picture), mask=opacity)
        # Only this tag is copied, since Pillow cannot write back all the tags that it can read.
        with suppress(*_DAMAGE):
            portrait.getexif()[Tag.Orientation] = picture.getexif().get(Tag.Orientation)
    return _jpeg(ImageOps.exif_transpose(portrait))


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


def _shrunk(picture: Image.Image) -> Image.Image:
    """Fit it within SIDE, as RGBA or CMYK. Strips spare a second copy of it at full size."""
    scale = min(1, SIDE / max(picture.size))
    width, height = (max(1, round(side * scale)) for side in picture.size)
    picture.draft(None, (2 * width, 2 * height))
    picture.load()
    narrow = Image.new("CMYK" if picture.mode == "CMYK" else "RGBA", (width, picture.height))
    for top in range(0, picture.height, _STRIP_ROWS):
        strip = picture.crop((0, top, picture.width, min(top + _STRIP_ROWS, picture.height)))
        if strip.mode.startswith("I"):
            strip = strip.point(lambda level: level / 256).convert("L")
        narrow.paste(strip.convert(narrow.mode).resize((width, strip.height)), (0, top))
    return narrow.resize((width, height))


def _in_srgb(small: Image.Image, original: Image.Image) -> Image.Image:
    """Convert its colors. A profile that is missing, damaged or for another mode is passed over."""
    is_gray = Image.getmodebase(original.mode) == "L"
    colors = small.convert("L" if is_gray else small.mode.removesuffix("A"))
    with suppress(ImageCms.PyCMSError, *_DAMAGE):
        profile = ImageCms.ImageCmsProfile(BytesIO(original.info.get("icc_profile") or b""))
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.buildTransform(profile, srgb, colors.mode, "RGB").apply(colors)
    return colors


def _jpeg(picture: Image.Image) -> bytes:
    picture.save(written := BytesIO(), "JPEG", quality=85, optimize=True)
    return written.getvalue()
