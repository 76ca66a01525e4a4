from io import BytesIO

import pytest
from PIL import Image

from characters.files.errors import Unreadable
from characters.files.portraits import as_portrait
from tests.files.samples import picture

ORIENTATION, ARTIST = 0x0112, 0x013B


def opened(data):
    return Image.open(BytesIO(as_portrait(data)))


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *((kind, "RGB") for kind in ("JPEG", "PNG", "WEBP", "AVIF", "BMP")),
        ("JPEG", "CMYK"),
        ("GIF", "P"),
        ("PNG", "LA"),
        ("PNG", "1"),
        ("PNG", "I;16"),
    ],
)
def test_any_picture_becomes_a_small_jpeg_of_the_same_shape(kind, mode):
    portrait = opened(picture((1500, 750), kind, mode, color=0))
    assert (portrait.format, portrait.mode, portrait.size) == ("JPEG", "RGB", (640, 320))


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, ARTIST: "private"})
    portrait = as_portrait(picture(kind="JPEG", exif=exif, comment="private"))
    assert Image.open(BytesIO(portrait)).size == (60, 90)
    assert b"private" not in portrait


def test_what_is_transparent_turns_white():
    assert opened(picture(mode="RGBA", color=(0, 0, 0, 0))).getpixel((5, 5)) == (255, 255, 255)


def test_a_portrait_is_kept_as_it_is_but_not_with_something_behind_it():
    portrait = as_portrait(picture())
    assert as_portrait(portrait) == portrait
    assert b"private" not in as_portrait(portrait + b"private\xff\xd9")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"<svg/>", "not a JPEG"),
        (lambda: picture(kind="TIFF"), "not a JPEG"),
        (lambda: picture((900, 900))[:-400], "damaged"),
        (lambda: picture((8001, 8000), mode="1", color=0), "more than 64 million pixels"),
        (lambda: picture((14_000, 14_000), mode="1", color=0), "more than 64 million pixels"),
        (lambda: bytes(20_000_001), "larger than 20 MB"),
    ],
)
def test_what_is_no_usable_picture_is_refused(make, message):
    with pytest.raises(Unreadable, match=message):
        as_portrait(make())
