"""Running a party's table, through its operations."""

from characters.engine.play.attempts import RollOptions
from characters.engine.play.rolls import make_roll
from characters.engine.table import enemies, rounds
from characters.engine.table.scene import StatBlock
from characters.operations.acting import Intent
from characters.operations.playing import play
from characters.operations.table import run_gm_action, undo_line
from characters.queries.table import table_of
from tests.play.table import dice

# The wolf of the book's example.
WOLF = StatBlock(name="Wolf", max_hp=12, defense=1, attack=55, damage=6)


class Gm:
    def __init__(self, party, user):
        self.party, self.user = party, user

    @property
    def table(self):
        self.party.refresh_from_db()
        return table_of(self.party)

    def call(self, rule, *args, **options):
        return run_gm_action(
            self.party, Intent(self.user), lambda table: rule(table, *args, **options)
        )

    def undo(self, line):
        return undo_line(self.party, Intent(self.user), line.pk)

    def advance(self, *rolls):
        return self.call(rounds.advance, self.table.scene.fight.moment, dice(*rolls))

    def wolves(self, count=1, *, secret=False, keep=False):
        return self.call(enemies.add, WOLF, count, secret=secret, keep=keep)

    def place_of(self, character):
        return self.table.course.placement(character.pk).place


def rolls(character, key, thrown):
    """As its player, with real dice."""
    asking = RollOptions(dice=thrown)
    return play(character, Intent(character.owner), lambda r: make_roll(r, key, asking, dice()))
