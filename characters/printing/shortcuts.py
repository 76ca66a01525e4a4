"""This module undoes a shortcut that WeasyPrint takes with pictures.

Importing WeasyPrint tells Pillow to accept damaged pictures in the whole process. A program that
both makes PDFs and takes uploads must still refuse them.
"""

from PIL import ImageFile


def refuse_damaged_pictures() -> None:
    """Call this after importing WeasyPrint."""
    ImageFile.LOAD_TRUNCATED_IMAGES = False
