"""A rule's slug changes only when two entries become one, and its owner then loses nothing."""

from dataclasses import replace

from characters.engine.entries import Award, Learn
from characters.operations import acting
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.homebrew import add_rule
from characters.operations.parties.binning import bin_party, restore_party
from rules.homebrew import Pack
from rules.packs import store_pack
from tests import cast
from tests.cast import reloaded
from tests.homebrew.brews import EEL_SPEAR, SLIPPERY, eeler
from tests.parties.table import bring, fresh, newcomer, write


def test_a_weapon_that_a_checkpoint_counted_stays_in_hand(gm, party, stranger, monkeypatch):
    monkeypatch.setattr(acting, "CHANGES_TO_A_CHECKPOINT", 1)
    add_rule(party, Intent(gm), replace(EEL_SPEAR, slug="ours"))
    sedge = cast.stored(stranger, eeler())
    record_entries(sedge, Intent(stranger), [], {"hp-lost": 1})
    assert sedge.checkpoints.exists()
    assert reloaded(bring(party, sedge)).state.counters == {"equipped:ours": 1, "hp-lost": 1}


def test_a_party_comes_out_of_the_bin_with_its_namesake_of_a_book_entry(gm, party):
    # The first release let an imported pack do this.
    twin = replace(SLIPPERY, name="Endurance Training", effects=())
    store_pack(party.pk, Pack().with_rules(twin))
    bjorn = newcomer(party, "bjorn")
    write(bjorn, Award(xp=5), Learn(talent=twin.slug))
    before = reloaded(bjorn).build.talents
    bin_party(party, Intent(gm))
    restore_party(party, Intent(gm))
    assert reloaded(bjorn).build.talents == before
    assert fresh(bjorn).eda.homebrew == {}
