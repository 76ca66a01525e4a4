import pytest

from characters.engine.mapping.comparing import appraise
from tests import cast


@pytest.mark.slow
def test_every_talent_is_appraised_at_its_distance_and_without_its_price():
    bjorn = cast.case("bjorn")
    for slug, status in bjorn.talent_statuses.items():
        appraisal = appraise(bjorn, cast.BOOK.talents[slug])
        assert appraisal.route.xp == status.xp, slug
        assert "Unspent XP" not in [change.label for change in appraisal.numbers]


def test_what_is_no_number_is_told_in_words():
    def gains(slug):
        return appraise(cast.case("bjorn"), cast.BOOK.talents[slug]).gains

    assert gains("survival-instinct") == ["Survival (65): advantage"]
    assert gains("berserk") == ["Attacks: advantage while in use"]
    assert gains("spell-craft") == ["You gain spells"]
