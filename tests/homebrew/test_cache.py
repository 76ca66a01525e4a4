"""The cache of Rulebooks is bounded by their size."""

import json
from dataclasses import replace

from rules.homebrew import Homebrew
from rules.packs import CACHE_SIZE, pack_revision_of, stored_homebrew
from tests.homebrew.brews import WISP

MEGABYTE = 1_000_000


def carried(name, text):
    spells = (replace(WISP, slug=f"spell-{n}", name=name, text=text) for n in range(500))
    return json.dumps(stored_homebrew(Homebrew.of(spells)))


def survives(text):
    """Say whether a Rulebook is still cached after 48 others like it."""
    revision = pack_revision_of(None)
    first = revision.rulebook(carried("First", text))
    for number in range(CACHE_SIZE // MEGABYTE):
        revision.rulebook(carried(f"Other {number}", text))
    return revision.rulebook(carried("First", text)) is first


def test_large_rulebooks_leave_the_cache_sooner_than_small_ones(book):
    assert survives("")
    assert not survives("x" * 2000)
