"""These views show a character's possessions and the shop, and equip things."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.engine import shop
from characters.engine.build import Build
from characters.engine.possessions import Possession
from characters.engine.shop_suggestions import suggested_items
from characters.files.eda.recipes import recipes
from characters.operations.history import set_equipped
from characters.queries.records import record_of
from characters.queries.successions import last_record
from characters.topics import about_possession
from characters.views.posting import intent_of
from characters.views.sheet import character_context, render_tab
from eda_site.pages import go_back, render_panel

_ARMS_SHOWN = 7


def shop_context(request: HttpRequest, build: Build, *, for_sale: bool) -> dict[str, Any]:
    stock = shop.stock(build, for_sale=for_sale)
    shelves = {"suggested": "For you"} | shop.shelves(stock)
    shelf, search = request.GET.get("shelf", ""), request.GET.get("q", "").strip()[:80]
    shelf = shelf if shelf in shelves else "suggested"
    if shelf == "suggested" and not search:
        suggested = suggested_items(build, recipes().supplies)
        shop_items = [shop.shop_item(build, item) for item in suggested]
    else:
        shop_items = shop.shop_items(build, stock, shelf, search)
    return {"shelves": shelves, "shelf": shelf, "search": search, "shop_items": shop_items}


@require_safe
def gear(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    record = record_of(character)
    context = shop_context(request, record.build, for_sale=False)
    context |= _carried(record.sheet.gear)
    return render_tab(request, character, "gear", record=record, **context)


def _carried(gear: list[Possession]) -> dict[str, list[Possession]]:
    """Part the arms from the pack. Arms keep their order, so that equipping one moves no row."""
    arms = [owned for owned in gear if owned.item.can_equip]
    spare = sorted(arms, key=lambda owned: not owned.equipped)[_ARMS_SHOWN:]
    spare = [owned for owned in spare if not owned.equipped]
    return {
        "arms": [owned for owned in arms if owned not in spare],
        "spare_arms": spare,
        "pack": [owned for owned in gear if not owned.item.can_equip],
    }


@require_safe
def possession(request: HttpRequest, character_id: str, possession_id: str) -> HttpResponse:
    character = access.character_read(request, character_id)
    context = character_context(character)
    if all(owned.id != possession_id for owned in context["sheet"].gear):
        context = character_context(character, last_record(character)) | {"is_bequeathed": True}
    return possession_panel(request, context, possession_id)


def possession_panel(
    request: HttpRequest, context: dict[str, Any], possession_id: str
) -> HttpResponse:
    owned = next((p for p in context["sheet"].gear if p.id == possession_id), None)
    if not owned:
        raise access.Gone("That item is no longer on the sheet.")
    build = context["record"].build
    context |= {"owned": owned, "shop_item": shop.shop_item(build, owned.item)}
    context["about"] = about_possession(build.book, owned)
    return render_panel(request, "character/possession.html", context)


@require_POST
def equip(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    on = "equip" in request.POST
    chosen = request.POST.get("equip" if on else "unequip", "")
    set_equipped(character, intent_of(request), chosen, on=on)
    return go_back(request, reverse("gear", args=[character.pk]))
