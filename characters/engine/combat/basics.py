"""These are the actions that everyone has, in the same vocabulary as a talent's."""

from characters.engine.ailments import BLEEDING, PRONE
from characters.engine.combat.features import Feature
from characters.engine.state import MOUNTED, PREPARED
from rules.actions import ActionEffect, Activate, Relieve, Stabilize, Stride, Strike
from rules.book import Effects
from rules.effects import Note


def _basic(key: str, name: str, text: str, action: ActionEffect, lasting: Effects = ()) -> Feature:
    return Feature(key, name, text, "basic", (action,), lasting)


_HELPED = Note(
    targets=("checks", "skills"),
    text="advantage on the next action",
    edge="advantage",
    when=("acting",),
    next_check=True,
)
_ATTACK = _basic("attack", "Attack", "", ActionEffect(ap=1, at="enemy", then=(Strike(),)))
ATTACK = _ATTACK.powers[0]
BASICS = (
    _basic(
        "move",
        "Move",
        "Go as far as your Speed. After 3 m you are Evasive.",
        ActionEffect(ap=1, then=(Stride(),)),
    ),
    _basic(
        "help",
        "Help",
        "An ally next to you has advantage on their next action.",
        ActionEffect(ap=1, at="ally", then=(Activate(),)),
        (_HELPED,),
    ),
    _basic(
        "stand-up",
        "Stand Up",
        "Get to your feet.",
        ActionEffect(ap=1, when=(f"self:{PRONE}",), then=(Relieve(condition=PRONE),)),
    ),
    _basic(
        "prepare",
        "Prepare",
        "Take an action later this round, for a Reaction in place of its AP.",
        ActionEffect(ap=1, when=("fight",)),
    ),
    _basic(
        "medicine",
        "Medicine",
        "Stop someone's Bleeding, and steady them if they are dying.",
        ActionEffect(
            ap=1,
            at="friend",
            roll="skill:medicine",
            nature="aid",
            then=(Relieve(condition=BLEEDING), Stabilize()),
        ),
    ),
    _basic(
        "morale",
        "Test morale",
        "Your CHA against their INS. The GM says what one who loses does.",
        ActionEffect(ap=1, at="enemy", roll="check:cha", resisted_by=("ins",), nature="fear"),
    ),
    _basic("interact", "Interact", "Handle a door, a torch or the like.", ActionEffect(ap=1)),
    _basic("mount", "Mount or dismount", "Get on or off a mount or a cart.", ActionEffect(ap=1)),
)
# The counter that each of these actions flips.
FLIPS = {"prepare": PREPARED, "mount": MOUNTED}
