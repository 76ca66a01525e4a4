"""Tables of players on a real installation. `seat_*` and `store_*` run inside it."""

import json
from dataclasses import replace
from random import Random

from characters.engine.entries import Award, Coin, Gain, Learn, Use
from characters.engine.record import Record
from characters.operations.acting import Intent
from characters.operations.parties.founding import found_party
from tests import cast
from tests.hosting.hosts import python
from tests.parties.table import bring

CASES = ("bjorn", "maren", "ysolde")
PLAYERS = 6


def inside(host, function, *arguments):
    """Call a function on the installation's data, and give what it returns."""
    name, module = function.__name__, function.__module__
    code = f"import json; from {module} import {name}; print(json.dumps({name}(*{arguments!r})))"
    return json.loads(python(host, code))


def adventurer(seed, talents, entries=0):
    """A worked case with more talents, chosen at random, and at least so long a history."""
    dice = Random(seed)
    record = cast.grown(cast.case(CASES[seed % len(CASES)]), Award(xp=400))
    for _ in range(talents):
        ready = [slug for slug, prospect in record.prospects.items() if prospect.state == "ready"]
        record = cast.grown(record, Learn(talent=dice.choice(ready)))
    torch = {"item": "torch-x3"}
    evening = [Award(xp=3, note="The barrow"), Coin(copper=9), Gain(**torch), Use(**torch, units=3)]
    lacking = max(0, entries - len(record.build.entries))
    return cast.grown(record, *(evening * lacking)[:lacking])


def session_of(user):
    return cast.client_of(user).session.session_key


def seat_player(party, record, name):
    user = cast.guest()
    named = Record(record.build, record.state, replace(record.persona, name=name))
    character = bring(party, cast.stored(user, named), name)
    ready = (slug for slug, prospect in record.prospects.items() if prospect.state == "ready")
    wishes = [slug for slug in ready if not cast.BOOK.talents[slug].choice]
    return {"session": session_of(user), "character": character.pk, "wishes": wishes}


def seat_tables(count, entries=100):
    """Each has a GM and six players, some months into a campaign."""
    records = [adventurer(seed, talents=6, entries=entries) for seed in range(PLAYERS)]
    tables = []
    for number in range(count):
        gm = cast.guest()
        party = found_party(Intent(gm), f"Table {number}", "GM")
        players = [seat_player(party, r, f"Hero {number}.{n}") for n, r in enumerate(records)]
        tables.append({"session": session_of(gm), "party": party.pk, "players": players})
    return tables


def store_drafts():
    """One of each worked case, with every step done, so that each step shows all that it can."""
    owner = cast.guest()
    drafts = [cast.stored(owner, cast.case(name), as_draft=True) for name in CASES]
    return [{"session": session_of(owner), "character": draft.pk} for draft in drafts]
