import random
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import Image, ImageFile, PngImagePlugin

from characters.engine.crop import Crop
from characters.files.errors import Unreadable
from characters.files.portraits import as_portrait, cropped
from tests.cast import CASES
from tests.files.pictures import QUARTERS, color_at, display_p3, linear_gray, quartered, saved
from tests.files.samples import picture

ORIENTATION, ARTIST = 0x0112, 0x013B
KINDS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP")


def near(color):
    return pytest.approx(color, abs=6)


def opened(data):
    return Image.open(BytesIO(as_portrait(data)))


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *((kind, "RGB") for kind in ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP")),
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
        (lambda: picture((1, 65_536)), "more than 65,535 pixels long"),
        (lambda: bytes(20_000_001), "larger than 20 MB"),
    ],
)
def test_what_is_no_usable_picture_is_refused(make, message):
    with pytest.raises(Unreadable, match=message):
        as_portrait(make())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
@pytest.mark.parametrize(
    ("orientation", "top_left", "top_right"),
    [
        (1, 0, 1),
        (2, 1, 0),
        (3, 3, 2),
        (4, 2, 3),
        (5, 0, 2),
        (6, 2, 0),
        (7, 3, 1),
        (8, 1, 3),
        (9, 0, 1),
    ],
)
def test_every_orientation_is_applied_once(kind, orientation, top_left, top_right):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    portrait = as_portrait(saved(quartered(), kind, exif=exif.tobytes(), quality=95))
    assert color_at(portrait, 0.25, 0.25) == near(QUARTERS[top_left])
    assert color_at(portrait, 0.75, 0.25) == near(QUARTERS[top_right])


def test_a_tag_of_an_odd_type_does_not_keep_a_photo_from_being_turned():
    assert opened((CASES / "pictures/odd-exif.jpg").read_bytes()).size == (427, 640)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"nonsense", b"II*\0\xff\xff\xff\xff", b"MM\0*"])
def test_damaged_exif_is_passed_over(kind, exif):
    assert opened(picture(kind=kind, exif=b"Exif\0\0" + exif)).size == (90, 60)


@pytest.mark.parametrize("name", ["full-length.png", "phone.heic"])
def test_the_default_crop_holds_the_whole_head_of_a_standing_figure(name):
    square = cropped(as_portrait((CASES / "pictures" / name).read_bytes()), Crop())
    sky, head, coat = (color_at(square, 0.5, down) for down in (0.05, 0.25, 0.6))
    assert (sky, head, coat) == (near((204, 221, 238)), near((255, 165, 0)), near((0, 0, 128)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_display_p3_is_converted_to_srgb(kind):
    photo = picture(kind=kind, color=(201, 60, 40), icc_profile=display_p3(), quality=95)
    assert color_at(as_portrait(photo)) == pytest.approx((217, 42, 23), abs=3)
    assert "icc_profile" not in opened(photo).info


def test_a_gray_profile_is_applied():
    scan = picture(mode="L", color=128, icc_profile=linear_gray())
    assert color_at(as_portrait(scan)) == near((188, 188, 188))


@pytest.mark.parametrize("profile", [b"nonsense", display_p3()[:200]], ids=["nonsense", "cut"])
def test_a_damaged_profile_is_passed_over(profile):
    photo = picture(color=(201, 60, 40), icc_profile=profile)
    assert color_at(as_portrait(photo)) == near((201, 60, 40))


@pytest.mark.parametrize(
    ("options", "color"),
    [
        ({"kind": "JPEG", "mode": "CMYK", "color": (0, 255, 255, 0)}, (255, 0, 0)),
        (
            {"kind": "JPEG", "mode": "CMYK", "color": (255, 0, 0, 0), "icc_profile": display_p3()},
            (0, 255, 255),
        ),
        ({"color": (201, 60, 40), "icc_profile": linear_gray()}, (201, 60, 40)),
        ({"kind": "JPEG", "mode": "L", "color": 90}, (90, 90, 90)),
        ({"mode": "I;16", "color": 0x8000}, (128, 128, 128)),
        ({"kind": "HEIF", "mode": "I;16", "color": 0x8000}, (128, 128, 128)),
        ({"mode": "LA", "color": (0, 128)}, (127, 127, 127)),
        ({"mode": "P", "color": (0, 0, 128)}, (0, 0, 128)),
        ({"mode": "P", "color": (0, 0, 128), "transparency": 0}, (255, 255, 255)),
        ({"mode": "P", "color": (0, 0, 0), "transparency": b"\x80"}, (127, 127, 127)),
        ({"kind": "GIF", "mode": "P", "color": (0, 0, 128), "transparency": 0}, (255, 255, 255)),
        ({"color": (0, 255, 0), "transparency": (0, 255, 0)}, (255, 255, 255)),
        *(
            ({"kind": kind, "mode": "RGBA", "color": 0}, (255, 255, 255))
            for kind in ("WEBP", "AVIF", "HEIF")
        ),
    ],
)
def test_every_mode_keeps_its_color(options, color):
    assert color_at(as_portrait(picture((700, 130), **options))) == near(color)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "AVIF", "HEIF", "MPO"])
def test_the_first_of_several_frames_is_taken(kind):
    later = [Image.new("RGB", (90, 60), "navy")]
    frames = picture(kind=kind, save_all=True, append_images=later)
    assert Image.open(BytesIO(frames)).n_frames == 2
    assert color_at(as_portrait(frames)) == near((128, 0, 0))


@pytest.mark.parametrize("compressed", [True, False])
def test_a_png_with_megabytes_of_xmp_is_read(compressed):
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "<rdf:li>ancestor</rdf:li>" * 200_000, zip=compressed)
    assert opened(picture(pnginfo=text)).size == (90, 60)


@pytest.mark.parametrize(
    ("size", "stored"), [((1, 1), (1, 1)), ((20_000, 3), (640, 1)), ((2, 9000), (1, 640))]
)
def test_a_tiny_or_very_long_picture_has_a_portrait_and_a_crop(size, stored):
    assert opened(picture(size)).size == stored
    square = cropped(as_portrait(picture(size)), Crop(x=100, y=100, zoom=400))
    assert color_at(square) == near((128, 0, 0))


@pytest.mark.parametrize("kind", KINDS)
def test_half_a_picture_is_refused_even_after_weasyprint_has_told_pillow_to_accept_it(
    kind, monkeypatch
):
    whole = saved(Image.frombytes("RGB", (200, 200), random.Random(1).randbytes(120_000)), kind)
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    with pytest.raises(Unreadable, match="damaged"):
        as_portrait(whole[: len(whole) // 2])


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_with_stray_bytes_is_read_or_refused(kind):
    exif, dice = Image.Exif(), random.Random(1)
    exif.update({ORIENTATION: 6, ARTIST: "private"})
    whole = saved(quartered((16, 16)), kind, exif=exif.tobytes(), icc_profile=display_p3())
    for _ in range(60):
        spoiled = bytearray(whole)
        for _ in range(3):
            spoiled[dice.randrange(len(whole))] = dice.randrange(256)
        with suppress(Unreadable):
            assert opened(bytes(spoiled)).format == "JPEG"


@pytest.mark.parametrize(
    ("x", "y", "quarter"), [(0, 0, 0), (100, 0, 1), (0, 100, 2), (100, 100, 3)]
)
def test_a_crop_is_the_square_that_its_numbers_name(x, y, quarter):
    square = cropped(as_portrait(saved(quartered())), Crop(x=x, y=y, zoom=200))
    assert Image.open(BytesIO(square)).size == (40, 40)
    assert color_at(square, 0.2, 0.2) == near(QUARTERS[quarter])
    assert color_at(square, 0.8, 0.8) == near(QUARTERS[quarter])
