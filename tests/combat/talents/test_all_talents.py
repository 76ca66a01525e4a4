"""Every talent is either tried in this folder, or is on the list of the narrative ones."""

from importlib import import_module
from pkgutil import iter_modules

import pytest

from tests.cast import BOOK
from tests.combat import talents
from tests.combat.arena import Arena, hero
from tests.combat.talents.trial import TRIED

# These have nothing to compute. Only Field Repairs has a limit: once a short rest.
NARRATIVE = {
    "Passive": [
        "alertness", "animal-husbandry", "apex-predator", "bird-man", "disguise-mastery",
        "eldritch-sight", "familiar", "gilded-words", "hidden-pocket", "master-of-etiquette",
        "mountain-born",
    ],
    "Free": [
        "fence-contacts", "field-repairs", "information-network", "network-of-contacts",
        "weather-wise",
    ],
    "1 AP": [
        "canopy-cloak", "detect-illness", "fake-attack", "ghostly-presence", "hex-craft-novice",
        "mystic-shroud", "right-of-passage", "rites", "sirens-call", "sovereign-mandate",
        "spirit-walker", "sylvan-whisper", "teleport", "veil-of-illusion",
    ],
}  # fmt: skip
COSTS = {slug: cost for cost, slugs in NARRATIVE.items() for slug in slugs}


def test_every_talent_with_something_to_compute_is_tried():
    for module in iter_modules(talents.__path__):
        import_module(f"{talents.__name__}.{module.name}")
    assert BOOK.talents.keys() - COSTS.keys() == TRIED
    assert (len(TRIED), len(COSTS)) == (142, 30)


def test_the_narrative_talents_have_their_costs_and_uses():
    narrative = [talent for talent in BOOK.talents.values() if talent.is_narrative]
    assert {talent.slug: talent.cost for talent in narrative} == COSTS
    limits = {talent.slug: talent.uses.label for talent in narrative if talent.uses}
    assert limits == {"field-repairs": "Once a short rest"}


@pytest.mark.parametrize("slug", NARRATIVE["Free"] + NARRATIVE["1 AP"])
def test_a_narrative_talent_is_paid_for_and_read_out(slug):
    fight, talent = Arena(a=hero(slug)), BOOK.talents[slug]
    assert talent.text in fight.use("a", slug).lines
    assert fight["a"].ap == (1 if COSTS[slug] == "1 AP" else 2)
    assert fight.options("a")[talent.name].uses_left == (0 if slug == "field-repairs" else None)
