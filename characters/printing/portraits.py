from io import BytesIO

from PIL import Image

from characters.files.portraits import data_url
from characters.printing.options import Options


def portrait_url(jpeg: bytes | None, options: Options) -> str:
    """For an `<img>` on a printed page, which can fetch nothing of the site's."""
    if jpeg and options.ink_saving:
        Image.open(BytesIO(jpeg)).convert("L").save(gray := BytesIO(), "JPEG", quality=85)
        jpeg = gray.getvalue()
    return data_url(jpeg) if jpeg else ""
