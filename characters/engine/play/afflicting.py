"""These steps of a move give and end injuries and curses."""

from characters.engine.play.tally import MoveBuilder
from characters.engine.state import counter
from rules.book import Injury
from rules.effects import Suffer

MOST_OF_AN_INJURY = 10


def lay_curse(builder: MoveBuilder, condition: str) -> None:
    if builder.set(counter("curse", condition), 1):
        builder.say(f"Cursed with {builder.book.conditions[condition].name}, day after day.")
        builder.set_condition(condition, builder.level_of(condition) + 1)


def lift_curse(builder: MoveBuilder, condition: str) -> None:
    if builder.set(counter("curse", condition), 0):
        builder.say("The curse is lifted.")


def injure(builder: MoveBuilder, injury: Injury) -> None:
    name, treated = counter("injury", injury.slug), counter("treated", injury.slug)
    # An injury that was undone leaves its treatment behind.
    builder.set(treated, min(builder.count(treated), builder.count(name)))
    builder.put(name, min(builder.count(name) + 1, MOST_OF_AN_INJURY))
    builder.set(counter("felt", injury.slug), 0)
    builder.say(f"{injury.name} ({injury.severity}). {injury.text}")
    if Suffer(what="zero-hp") in injury.effects:
        builder.change_hp(-builder.hp)


def heal(builder: MoveBuilder, injury: Injury, leaving: int = 0) -> None:
    if leaving:
        builder.put(counter("injury", injury.slug), leaving)
    else:
        builder.end(counter("injury", injury.slug))
    for name in counter("treated", injury.slug), counter("felt", injury.slug):
        builder.set(name, min(builder.count(name), leaving))
    builder.say(f"{injury.name} heals.")
