"""Tables of players on a real installation. `seat_*` and `store_*` run inside it."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from characters.engine.entries import Award, Coin, Gain, Learn, Use
from characters.engine.quick_start import roll_character
from characters.files.eda.recipes import recipes
from characters.operations.acting import Intent
from characters.operations.parties.founding import found_party
from tests import cast
from tests.hosting.hosts import python
from tests.parties.table import bring

PLAYERS = TALENTS = 6
BEGUN = datetime(2025, 1, 1, tzinfo=UTC)


def inside(host, function, *arguments):
    """Call a function on the installation's data, and give what it returns."""
    name, module = function.__name__, function.__module__
    code = f"import json; from {module} import {name}; print(json.dumps({name}(*{arguments!r})))"
    return json.loads(python(replace(host, patience=900), code))


def rolled(seed):
    """No two are alike, or what is kept of one would make the next look quick."""
    return roll_character(cast.BOOK, recipes(), Random(seed))


def adventurer(seed, talents, entries=0):
    """With more talents, chosen at random, and at least so long a history."""
    dice, record = Random(seed), cast.grown(rolled(seed), Award(xp=400))
    for _ in range(talents):
        ready = [slug for slug, status in record.talent_statuses.items() if status.state == "ready"]
        record = cast.grown(record, Learn(talent=dice.choice(ready)))
    torch = {"item": "torch-x3"}
    evening = [Award(xp=3, note="The barrow"), Coin(copper=9), Gain(**torch), Use(**torch, units=3)]
    lacking = max(0, entries - len(record.build.entries))
    signed = (
        replace(evening[n % len(evening)], by="GM", at=BEGUN + timedelta(hours=n))
        for n in range(lacking)
    )
    return cast.grown(record, *signed)


def session_of(user):
    return cast.client_of(user).session.session_key


def seat_player(party, record):
    user = cast.guest()
    character = bring(party, cast.stored(user, record))
    ready = (slug for slug, status in record.talent_statuses.items() if status.state == "ready")
    wishes = [slug for slug in ready if not cast.BOOK.talents[slug].choice]
    return {"session": session_of(user), "character": character.pk, "wishes": wishes}


def tables_at(host, count, entries=100, first=0):
    """Each has a GM and six players, some months into a campaign."""
    return inside(host, seat_tables, count, entries, first)


def seat_tables(count, entries, first):
    tables = []
    for number in range(first, first + count):
        gm = cast.guest()
        party = found_party(Intent(gm), f"Table {number}", "GM")
        seeds = range(number * PLAYERS, (number + 1) * PLAYERS)
        players = [seat_player(party, adventurer(seed, TALENTS, entries)) for seed in seeds]
        tables.append({"session": session_of(gm), "party": party.pk, "players": players})
    return tables


def store_drafts(count):
    """With every step done, so that each step shows all that it can."""
    drafts = [cast.stored(cast.guest(), rolled(f"draft {n}"), as_draft=True) for n in range(count)]
    return [{"session": session_of(draft.owner), "character": draft.pk} for draft in drafts]
