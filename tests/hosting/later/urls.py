import os
import time
from io import BytesIO
from uuid import uuid4

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.db.models import JSONField, Value
from django.http import FileResponse, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from eda_site import urls
from eda_site.hosting.addresses import reachable_url
from eda_site.models import User
from tests.hosting.later.models import Keepsake


@csrf_exempt
@transaction.atomic
def keep(request):
    if not request.user.is_authenticated:
        login(request, User.objects.create(), "django.contrib.auth.backends.ModelBackend")
    keepsake = Keepsake.objects.create(
        owner=request.user,
        note="Þórr's 100% %s 🎲",
        portrait=request.body,
        details={"bought": [1, None, "ü"]},
        nothing=Value(None, JSONField()),
        token=uuid4(),
        treasured=True,
    )
    keepsake.admirers.add(request.user)
    return HttpResponse(status=201)


def kept(request):
    rows = Keepsake.objects.order_by("id").values()
    keepsakes = [
        {**row, "portrait": row["portrait"].hex(), "changed_at": row["changed_at"].isoformat()}
        for row in rows
    ]
    admirers = list(Keepsake.admirers.through.objects.order_by("id").values())
    return JsonResponse({"you": request.user.pk, "keepsakes": keepsakes, "admirers": admirers})


@csrf_exempt
def remember(request):
    request.session["text"] = request.body.hex()
    return HttpResponse()


def form(request):
    return JsonResponse(
        {"client": request.META["REMOTE_ADDR"], "link": reachable_url(request, "/here/")}
    )


def process(request):
    """Says which process answers, after as many seconds as are asked for."""
    print("Answering", flush=True)
    time.sleep(float(request.GET.get("wait", 0)))
    return JsonResponse({"pid": os.getpid(), "you": request.user.pk, "lan": settings.LAN_URL})


def download(request):
    return FileResponse(BytesIO(bytes(12_000_000)))


def crash(request, secret):
    raise RuntimeError(f"A wheel came off at {request.path}")


urlpatterns = [
    path("later/keep", keep),
    path("later/kept", kept),
    path("later/remember", remember),
    path("later/form", form),
    path("later/process", process),
    path("later/download", download),
    path("link/<secret>/crash", crash),
    *urls.urlpatterns,
]
handler400, handler500 = urls.handler400, urls.handler500
