"""These helpers make pictures as phones and artists save them, and say what color a pixel is."""

import struct
from io import BytesIO

from PIL import Image, ImageCms

# Display P3 has sRGB's curves and these primaries, in XYZ under D50.
_P3 = {
    b"rXYZ": (0.51512, 0.24120, -0.00105),
    b"gXYZ": (0.29198, 0.69225, 0.04189),
    b"bXYZ": (0.15710, 0.06657, 0.78407),
}
QUARTERS = ((255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0))


def saved(image, kind="PNG", **options):
    image.save(data := BytesIO(), kind, **options)
    return data.getvalue()


def quartered(size=(120, 80)):
    """Each quarter has one of QUARTERS, in reading order."""
    image = Image.new("RGB", (2, 2))
    image.putdata(QUARTERS)
    return image.resize(size, Image.Resampling.NEAREST)


def color_at(jpeg, across=0.5, down=0.5):
    image = Image.open(BytesIO(jpeg))
    return image.getpixel((int(image.width * across), int(image.height * down)))


def _fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def _srgb():
    return bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())


def display_p3():
    profile = _srgb()
    for tag, xyz in _P3.items():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        profile[start + 8 : start + 20] = _fixed(*xyz)
    return bytes(profile)


def linear_gray():
    """This profile has one curve, which is a straight line."""
    profile = _srgb()
    profile[16:20] = b"GRAY"
    entry = profile.index(b"rTRC")
    profile[entry : entry + 4] = b"kTRC"
    (start,) = struct.unpack_from(">I", profile, entry + 4)
    profile[start : start + 16] = b"para" + bytes(8) + _fixed(1)
    return bytes(profile)
