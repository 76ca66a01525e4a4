"""These are the app's routes. Most features bring their own from `views`."""

from django.urls import URLPattern, URLResolver, include, path

from characters.marrow.views import printing as marrow_printing
from characters.marrow.views import sheet as marrow
from characters.views import (
    concepts,
    first_step,
    gear,
    home,
    persona,
    polling,
    printing,
    proposals,
    quick_start,
    sheet,
    wizard,
)
from characters.views.by_game import by_game

steps = [
    path("lineage/", wizard.lineage, name="lineage"),
    path("body/", wizard.body, name="body"),
    path("heritage/", wizard.heritage, name="heritage"),
    path("skills/", wizard.skills, name="skills"),
    path("style/", wizard.style, name="style"),
    path("life/", wizard.life, name="life"),
    path("equipment/", wizard.equipment, name="equipment"),
    path("review/", wizard.review, name="review"),
    path("choose/", wizard.choose_for_me, name="choose_for_me"),
    path("roll/", quick_start.roll_again, name="roll_again"),
]

character: list[URLPattern | URLResolver] = [
    path("", by_game(sheet.sheet, marrow.sheet), name="sheet"),
    path("create/", include(steps)),
    path("advance/", sheet.advance, name="advance"),
    path("do/<slug:kind>/", proposals.propose, name="propose"),
    path("equip/", gear.equip, name="equip"),
    path("explain/<str:key>/", sheet.explain, name="explain"),
    path("gear/", gear.gear, name="gear"),
    path("gear/<str:possession_id>/", gear.possession, name="possession"),
    path("history/", sheet.history, name="history"),
    path("more/", by_game(sheet.more, marrow.more), name="more"),
    path("print/", by_game(printing.print_page, marrow_printing.print_page), name="print"),
    path(
        "print/preview.jpg",
        by_game(printing.preview, marrow_printing.preview),
        name="print_preview",
    ),
    path("sheet.pdf", by_game(printing.pdf, marrow_printing.pdf), name="pdf"),
    path("story/", persona.story, name="story"),
    path("", include("characters.views.talents.urls")),
]

# Routes are tried in turn, so those that are asked for most come first.
urlpatterns = [
    path("parties/<slug:party_id>/poll/", polling.party_poll, name="party_poll"),
    path("characters/<slug:character_id>/play/poll/", polling.play_poll, name="play_poll"),
    path("characters/<slug:character_id>/poll/", polling.character_poll, name="character_poll"),
    path("characters/<slug:character_id>/", include(character)),
    path("", include("characters.views.care.urls")),
    path("", include("characters.views.play.urls")),
    path("", include("characters.views.parties.urls")),
    path("", home.home, name="home"),
    path("blank-sheet.pdf", printing.blank_pdf, name="blank_pdf"),
    path("", include("characters.marrow.views.urls")),
    path("", include("characters.views.accounts.urls")),
    path("", include("characters.views.homebrew.urls")),
    path("", include("characters.views.keeping.urls")),
    path("", include("characters.views.reference")),
    path("", include("characters.views.sharing.urls")),
    path("", include("characters.views.table.urls")),
    path("concepts/", concepts.concept_list, name="concepts"),
    path("concepts/<slug:slug>/", concepts.concept, name="concept"),
    path("new/", first_step.new, name="new"),
    path("quick-start/", quick_start.quick_start, name="quick_start"),
    path("ready-made/", quick_start.ready_made_list, name="ready_mades"),
    path("ready-made/<slug:heritage>/", quick_start.ready_made, name="ready_made"),
]
