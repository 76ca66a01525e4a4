from characters.engine.entries import Award, Learn
from characters.engine.planning.goals import MOST_GOALS, ranking
from characters.engine.record import Record
from tests import cast

SCREEN = {"width": 390, "height": 844}
MOST_SCREENS = 5


def veteran(talents, xp):
    """Bjorn with this many more talents, from the lowest tier up, and twelve goals."""
    bought = sorted(cast.BOOK.talents.values(), key=lambda talent: talent.tier)
    bjorn = cast.case("bjorn")
    bought = [talent for talent in bought if talent.slug not in bjorn.build.talents]
    entries = [Learn(talent=talent.slug, paid=talent.xp) for talent in bought[:talents]]
    build = bjorn.build.after(Award(xp=xp + sum(entry.paid for entry in entries)), *entries)
    goals = [talent.slug for talent in bought[-MOST_GOALS:]]
    return Record(build, bjorn.state.after(ranking(bjorn.state, "goal", goals)), bjorn.persona)


def test_the_tab_opens_within_five_screens_of_a_phone(visit, owner):
    page = visit(owner, SCREEN).page
    records = {
        "new": cast.case("ysolde"),
        "100 XP": cast.grown(cast.case("maren"), Award(xp=100)),
        "twelve goals and no XP": veteran(0, 0),
        "30 talents": veteran(30, 100),
        "140 talents": veteran(140, 500),
    }
    screens = {}
    for name, record in records.items():
        page.goto(f"/characters/{cast.stored(owner, record).pk}/talents/")
        assert page.locator("#suggested .talent").count(), name
        screens[name] = page.evaluate("document.documentElement.scrollHeight / innerHeight")
    assert max(screens.values()) <= MOST_SCREENS, screens
