"""Reading a party's awards costs the same however many rolls its log holds."""

from uuid import uuid4

import pytest
from django.db import connection

from characters.engine.entries import Award
from characters.models import Action
from characters.operations.acting import Intent
from characters.operations.parties.awards import award
from characters.queries.awards import award_keys, party_awards
from characters.queries.vouching import places_by_party


def sqlite_steps(read):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        read()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite counts its steps")
def test_awards_are_found_without_reading_every_action(party, gm, bjorn):
    given = award(party, Intent(gm), [bjorn.pk], [Award(xp=3)])

    def read():
        assert party_awards(party, list(award_keys(party))) == [given]
        assert places_by_party(party) == {bjorn.pk: set(given.places[bjorn])}

    before = sqlite_steps(read)
    Action.objects.bulk_create(
        Action(character=bjorn, party=party, key=uuid4()) for _ in range(2000)
    )
    assert sqlite_steps(read) < 2 * before
