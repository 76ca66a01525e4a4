"""A small pack with one rule of each kind, and a character who owns them all."""

from characters.engine.advancement import replay
from characters.engine.choices import Choices, Persona
from characters.engine.entries import Award, Buy, Learn
from characters.engine.record import Record
from characters.engine.state import State
from rules.book import Heritage, Item, Lineage, Memento, Skill, Spell, Talent, Trait
from rules.effects import Add, Grant
from rules.homebrew import Homebrew, Pack, with_pack
from rules.switches import Switches
from tests.cast import BOOK

FENBORN = Lineage(
    slug="fenborn",
    name="Fenborn",
    attributes={"str": 55, "agi": 70, "log": 50, "ins": 70, "cha": 45, "con": 70},
)
POLING = Skill(slug="poling", name="Poling", attribute="agi")
EEL_SPEAR = Item(
    slug="eel-spear", name="Eel Spear", kind="weapon", styles=("one-handed",), damage=7, price=900
)
EELER = Heritage(
    slug="eeler",
    name="Eeler",
    trait=Trait(
        name="Bog Legs", text="Mud is a road.", effects=(Add(targets=("speed",), amount=2),)
    ),
    skills=("poling", "survival"),
    silver=40,
    mementos=(Memento(name="Old spear", item="eel-spear"),),
    borrows=("endurance-training",),
)
MARSH_LIGHT = Talent(
    slug="marsh-light",
    name="Marsh Light",
    tier=1,
    cost="Passive",
    tags=("eeler",),
    effects=(Grant(ability="spells"),),
)
SLIPPERY = Talent(
    slug="slippery",
    name="Slippery",
    tier=1,
    cost="Passive",
    tags=("general",),
    effects=(Add(targets=("hp", "skill:poling"), amount=3),),
)
UNBOUGHT = Talent(slug="unbought", name="Unbought", tier=1, cost="Free", tags=("general",))
WISP = Spell(slug="wisp", name="Wisp", text="A light leads astray.", ip=2, dos=1)

RULES = [FENBORN, EELER, POLING, MARSH_LIGHT, SLIPPERY, UNBOUGHT, EEL_SPEAR, WISP]
FEN = Pack(homebrew=Homebrew.of(RULES).in_pack("fen"))


def eeler(*more):
    choices = Choices(
        lineage="fenborn",
        heritage="eeler",
        talent="marsh-light",
        skills=("stealth", "athletics", "perception"),
        style="one-handed",
    )
    entries = [Buy(item="eel-spear"), Award(xp=30), Learn(talent="slippery"), *more]
    build, problems = replay(with_pack(BOOK, FEN), choices, Switches(), entries)
    assert problems == []
    return Record(build, State({"equipped:eel-spear": 1}), Persona(name="Sedge"))
