"""These helpers hold an upload until it is imported, for the browser that sent it alone."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest

from characters.models import Upload
from characters.operations.uploads import hold_upload, waiting_upload

# The session lists this browser's latest uploads, since their sender may have no user yet.
SENT = "uploads"
_MOST_SENT = 20


def hold_for_preview(request: HttpRequest, name: str, data: bytes) -> Upload:
    upload = hold_upload(name, data)
    request.session[SENT] = [str(upload.pk), *request.session.get(SENT, [])][:_MOST_SENT]
    return upload


def held_upload(request: HttpRequest, upload_id: UUID) -> Upload | None:
    """Return this browser's upload or, if it is gone, tell the visitor and return None."""
    if str(upload_id) not in request.session.get(SENT, []):
        raise Http404
    if not (upload := waiting_upload(upload_id)):
        messages.info(request, "That file is imported already, or waited too long to be kept.")
    return upload
