"""These operations hold an uploaded file between its preview and its import."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Length
from django.utils import timezone

from characters.files.limits import MOST_ARCHIVE_BYTES
from characters.models import Upload

UPLOAD_LIFETIME = timedelta(hours=2)
# Anyone can send a file, so all that wait share this much room, and the oldest make way.
ROOM = 3 * MOST_ARCHIVE_BYTES


@transaction.atomic
def hold_upload(name: str, data: bytes) -> Upload:
    Upload.objects.filter(at__lt=timezone.now() - UPLOAD_LIFETIME).delete()
    left = ROOM - len(data)
    for at, size in Upload.objects.order_by("-at").values_list("at", Length("data")):
        if (left := left - size) < 0:
            Upload.objects.filter(at__lte=at).delete()
            break
    return Upload.objects.create(name=name, data=data)


def waiting_upload(upload_id: UUID) -> Upload | None:
    return Upload.objects.filter(pk=upload_id, at__gte=timezone.now() - UPLOAD_LIFETIME).first()


def release_upload(upload: Upload) -> None:
    Upload.objects.filter(pk=upload.pk).delete()


# These names were released, and programs may use them.
KEPT_FOR = UPLOAD_LIFETIME
