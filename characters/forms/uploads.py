"""These forms take uploaded files."""

from django import forms
from django.core.files.uploadedfile import UploadedFile

from characters.files.limits import (
    MOST_ARCHIVE_BYTES,
    MOST_FILE_BYTES,
    MOST_PICTURE_BYTES,
    megabytes,
)


class _LimitedFileField(forms.FileField):
    """This field limits a file's size, and tells the player and the browser before it is sent."""

    default_error_messages = {"required": "Choose a file first.", "empty": "The file is empty."}

    def __init__(self, *, label: str, help_text: str, accept: str, most: int) -> None:
        self.most, self.too_large = most, f"The file is larger than {megabytes(most)}."
        limit = {"data-most-bytes": most, "data-too-large": self.too_large}
        widget = forms.FileInput({"accept": accept, **limit})
        hint = f"Up to {megabytes(most)}. {help_text}"
        super().__init__(label=label, help_text=hint, widget=widget)

    def validate(self, value: "UploadedFile | None") -> None:
        super().validate(value)
        if value and (value.size or 0) > self.most:
            raise forms.ValidationError(self.too_large)


class PortraitForm(forms.Form):
    """This form takes the picture for a portrait."""

    picture = _LimitedFileField(
        label="Picture",
        help_text="A photo or drawing. It is made small, and loses its location and camera data.",
        # Windows knows the newer formats only by their endings.
        accept="image/jpeg,image/png,image/heic,image/heif,image/webp,image/gif,image/avif,"
        "image/bmp,.heic,.heif,.hif,.webp,.avif",
        most=MOST_PICTURE_BYTES,
    )


class ImportForm(forms.Form):
    """This form takes a character file, a PDF or an archive to import."""

    file = _LimitedFileField(
        label="File",
        help_text="Nothing is saved until you have seen what is in it.",
        accept=".json,.txt,.pdf,.zip,application/json,text/plain,application/pdf,application/zip",
        most=MOST_ARCHIVE_BYTES,
    )


class PackForm(forms.Form):
    """This form takes a pack file to import."""

    file = _LimitedFileField(
        label="Pack file",
        help_text="Nothing is saved until you have seen what is in it.",
        accept=".json,.txt,application/json,text/plain",
        most=MOST_FILE_BYTES,
    )
