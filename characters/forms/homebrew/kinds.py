"""These are the questions that a GM is asked about each kind of rule."""

from dataclasses import dataclass, replace
from typing import Any

from characters.engine.money import format_coin
from characters.forms.fields import CoinField, WholeNumberField
from characters.forms.homebrew import examples, options
from characters.forms.homebrew.actions import CASTING
from characters.forms.homebrew.effects import EFFECTS
from characters.forms.homebrew.options import named
from characters.forms.homebrew.questions import Question, Questions, Rows
from rules import book


@dataclass(frozen=True)
class EditorSpec:
    """This describes the editor for one kind of rule."""

    questions: Questions
    # What it is for, on the page that lists a party's homebrew.
    about: str
    lists: tuple[Rows, ...] = ()


class Price(CoinField):
    """This field shows a price in copper as coin."""

    def prepare_value(self, value: Any) -> Any:
        return format_coin(value) if isinstance(value, int) else value


class _AttributeField(WholeNumberField):
    """This field shows the score that a creature has where none is typed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=10_000, **options)
        self.widget.attrs["placeholder"] = book.USUAL_ATTRIBUTE


def _uses(path: str = "uses") -> tuple[Question, ...]:
    per = named(encounter="Fight", short_rest="Short rest", night="Day")
    fold = "Limited uses, such as once a fight"
    return (
        Question(f"{path}.count", "Uses", fold=fold),
        Question(f"{path}.per", "For each", "", per, "No limit", fold=fold),
    )


_NAME = Question("name", "Name")
_TEXT = Question("text", "Description", "As it should stand on a sheet.")
_EFFECTS = Rows("effects", "Effects", "what it does in play", EFFECTS, examples.effects)
_LASTING = Rows(
    "lasting",
    "Effects while in use",
    "these hold for a while: an action starts them, or else their owner switches them on and off",
    EFFECTS,
    is_folded=True,
)
_ATTRIBUTES = ("str", "agi", "log", "ins", "cha", "con")

_SPELL = (
    _NAME,
    _TEXT,
    Question("ip", "IP cost"),
    Question("dos", "DoS needed"),
    Question("damage", "Damage, if any", "DoS is added."),
    Question("damage_kind", "Kind of damage"),
    Question("caster_gains", "Its caster becomes", "", options.conditions, "No different"),
)
_SPELL_LISTS = (
    Rows(
        "effects",
        "Targets and outcomes",
        "whom it is aimed at, and what else it does",
        {"action": CASTING} | {key: kind for key, kind in EFFECTS.items() if key != "action"},
        is_single=True,
    ),
    replace(_LASTING, hint="these hold for a while, once an outcome of the casting starts them"),
)
_ATTACK = Questions(
    "Attack",
    book.CreatureAttack,
    (
        _NAME,
        Question("score", "Score to hit"),
        Question("damage", "Damage", "DoS is added."),
        Question("kind", "Kind of damage", fold="Range, and kind of damage"),
        Question("ranged", "It is made at range", fold="Range, and kind of damage"),
    ),
    (Rows("effects", "Effects", "for this attack alone", EFFECTS, examples.attack_effects, True),),
)
_ABILITY = Questions(
    "Ability",
    book.CreatureAbility,
    (_NAME, Question("text", "In plain words"), *_uses()),
    (replace(_EFFECTS, hint="an ability with none is played by hand", is_folded=True), _LASTING),
)

_PREREQUISITE = Questions(
    "Prerequisite",
    book.Prerequisite,
    (Question("score", "Score", options=options.scores), Question("at_least", "At least")),
)
_MEMENTO = Questions(
    "Memento",
    book.Memento,
    (
        _NAME,
        Question("item", "Counts as", options=options.items, nothing="A keepsake only"),
        Question("tool", "It is a tool"),
    ),
)
_CHOICE, _IDLE = "A choice on buying it, such as a weapon", "Warn buyers who could not use it"
_WEAPON, _ARMOR, _SHOP = "As a weapon", "As armor or a shield", "A requirement, and how it is sold"

KINDS = {
    "talent": EditorSpec(
        Questions(
            "Talent",
            book.Talent,
            (
                _NAME,
                _TEXT,
                Question("tier", "Tier", "From 1 to 4."),
                Question("cost", "Action"),
                Question(
                    "tags", "Lists", "Who has a way to it. General is open to all.", options.lists
                ),
                Question(
                    "purposes", "Good for", "Players find it under these.", named(**book.PURPOSES)
                ),
                *_uses(),
                Question("choice.label", "What is asked", nothing="Nothing", fold=_CHOICE),
                Question("choice.kind", "The answer is", fold=_CHOICE),
                Question("choice.suggestions", "Suggestions", "With commas between.", fold=_CHOICE),
                Question("idle_without", "Useless without", nothing="Always of use", fold=_IDLE),
                Question(
                    "idle_beside", "Useless beside", "", options.talents, "Always of use", _IDLE
                ),
            ),
            start={"tier": 1, "cost": "Passive", "tags": ["general"]},
        ),
        "Bought under the pyramid and the tag paths.",
        (
            _EFFECTS,
            _LASTING,
            Rows(
                "prerequisites",
                "Prerequisites",
                "scores needed to buy it",
                {"a": _PREREQUISITE},
                is_folded=True,
            ),
        ),
    ),
    "item": EditorSpec(
        Questions(
            "Item",
            book.Item,
            (
                _NAME,
                _TEXT,
                Question("kind", "Kind"),
                Question("price", "Price", "Without one it is found, not bought.", field=Price),
                Question("consumable", "It is used up"),
                Question(
                    "styles",
                    "Styles",
                    "Each gives an attack on the sheet.",
                    options.styles,
                    fold=_WEAPON,
                ),
                Question("damage", "Damage", fold=_WEAPON),
                Question("range", "Range in meters", fold=_WEAPON),
                Question("two_hands", "It takes both hands", fold=_WEAPON),
                Question("tool", "It is a tool", fold=_WEAPON),
                Question("defense", "Defense", fold=_ARMOR),
                Question("weight", "Weight", nothing="None", fold=_ARMOR),
                Question(
                    "requirement.attribute", "Needs", "", options.attributes, "Nothing", _SHOP
                ),
                Question("requirement.above", "Higher than", fold=_SHOP),
                Question("lot", "Pieces in one lot", fold=_SHOP),
                Question("unit", "Sold by the", 'Such as "kg" or "night".', fold=_SHOP),
                Question("group", "Listed under", 'Such as "Livestock".', fold=_SHOP),
                Question("service", "It is a service, and is not carried", fold=_SHOP),
                *_uses(),
            ),
        ),
        "Weapons, armor, gear and relics, for the shop or as loot.",
        (_EFFECTS, _LASTING),
    ),
    "spell": EditorSpec(
        Questions("Spell", book.Spell, _SPELL),
        "On the sheet of everyone who can cast.",
        _SPELL_LISTS,
    ),
    "ritual": EditorSpec(
        Questions(
            "Ritual",
            book.Ritual,
            (*_SPELL, Question("time", "Time it takes"), Question("materials", "Materials")),
        ),
        "Slow magic, for everyone who can perform rituals.",
        _SPELL_LISTS,
    ),
    "creature": EditorSpec(
        Questions(
            "Creature",
            book.Creature,
            (
                _NAME,
                Question("hp", "HP"),
                Question("defense", "Defense"),
                Question("reactions", "Reactions"),
                Question("family", "Kind", "", named(**book.FAMILIES), "Other"),
                *(
                    Question(f"attributes.{slug}", slug.upper(), field=_AttributeField)
                    for slug in _ATTRIBUTES
                ),
                Question("text", "Description", fold="A description"),
                Question(
                    "shield", "Defense from a shield", "It can Block.", fold="A shield, and IP"
                ),
                Question("ip", "IP", "For abilities that cost it.", fold="A shield, and IP"),
            ),
            start={"attacks": [{}]},
        ),
        "Enemies and companions for the table. Only GMs see them.",
        (
            Rows("attacks", "Attacks", "the first is its usual one", {"a": _ATTACK}),
            Rows(
                "abilities",
                "Abilities",
                "in plain words, borrowed or built",
                {"a": _ABILITY},
                examples.abilities,
            ),
        ),
    ),
    "skill": EditorSpec(
        Questions(
            "Skill",
            book.Skill,
            (_NAME, _TEXT, Question("attribute", "Attribute", options=options.attributes)),
        ),
        "On every sheet, untrained until it is chosen or unlocked.",
    ),
    "heritage": EditorSpec(
        Questions(
            "Heritage",
            book.Heritage,
            (
                _NAME,
                _TEXT,
                Question("skills", "Its two trained skills", options=options.skills),
                Question("silver", "Starting silver"),
                Question(
                    "borrows",
                    "Book talents on its list",
                    "It needs one of tier 1. Add a talent of your own in its form, under Lists.",
                    options.book_talents,
                ),
                Question("trait.name", "Name of its trait"),
                Question("trait.text", "What the trait does"),
                *_uses("trait.uses"),
            ),
        ),
        "A trait, two skills, a purse and a talent list.",
        (
            Rows("trait.effects", "Effects of the trait", _EFFECTS.hint, EFFECTS, examples.effects),
            Rows("mementos", "Mementos", "a new character takes one", {"a": _MEMENTO}),
        ),
    ),
    "lineage": EditorSpec(
        Questions(
            "Lineage",
            book.Lineage,
            (
                _NAME,
                Question("epithet", "In a few words", 'Such as "Strong and hardy".'),
                _TEXT,
                *(Question(f"attributes.{slug}", slug.upper()) for slug in _ATTRIBUTES),
            ),
        ),
        "Six starting attributes.",
    ),
}
