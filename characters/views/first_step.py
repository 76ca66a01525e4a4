"""This view is the first step of creation, before there is a draft.

Its address stands for one draft, by the `draft` in its query. So a second tap changes that draft's
lineage, and Back leads into that draft.
"""

from contextlib import suppress
from dataclasses import replace
from random import Random
from secrets import token_hex
from uuid import NAMESPACE_URL, UUID, uuid5

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac

from characters import access
from characters.engine import advice
from characters.engine.build import Build
from characters.engine.choices import Choices
from characters.engine.random_choices import choose_lineage
from characters.engine.record import Record
from characters.files.eda.recipes import recipes
from characters.models import Character
from characters.operations import drafts
from characters.operations.acting import AlreadyDone, Intent
from characters.views.posting import get_or_post, intent_of
from characters.views.step_frame import frame_context, tell_choice
from eda_site.models import User
from rules.loading import current_rulebook


@get_or_post
def new(request: HttpRequest) -> HttpResponse:
    """Merely looking creates nothing."""
    blank = Record(Build(current_rulebook(), Choices()))
    if request.method == "POST":
        return _start(request, blank.build)
    token = request.GET.get("draft") or "first"
    if isinstance(user := request.user, User):
        begun = Character.objects.filter(pk=Intent(user, _key(user, token)).new_id).first()
        if begun and begun.is_draft and not begun.binned_at and access.owns(user, begun):
            return redirect("lineage", begun.pk)
        if begun:
            return redirect(reverse("new", query={"draft": token_hex(4)}))
    context = {"options": advice.lineage_options(blank), "token": token}
    return render(request, "wizard/lineage.html", frame_context(blank, "lineage", None) | context)


def _start(request: HttpRequest, blank: Build) -> HttpResponse:
    is_rolled = "choose" in request.POST
    rolled = choose_lineage(blank, recipes(), Random()).lineage if is_rolled else ""
    slug = request.POST.get("lineage", rolled)
    drafts.offered(blank.book.lineages, slug, "lineage")
    intent = creation = intent_of(request)
    if token := request.POST.get("draft"):
        creation = replace(intent, key=_key(intent.user, token))
    try:
        drafts.start_draft(creation, slug)
    except AlreadyDone:
        with suppress(AlreadyDone):
            drafts.choose_lineage(access.character_write(request, creation.new_id), intent, slug)
    if is_rolled:
        tell_choice(request, blank.book.lineages[slug].name)
    return redirect("lineage" if is_rolled else "body", creation.new_id)


def _key(user: User, token: str) -> UUID:
    # Without a secret of the site's in it, anyone could work out the id of a user's first draft.
    return uuid5(NAMESPACE_URL, salted_hmac("draft", ascii((user.pk, token))).hexdigest())
