"""These are the questions that a GM is asked about each kind of rule."""

from dataclasses import dataclass
from typing import Any

from characters.engine.money import format_coin
from characters.forms.fields import CoinField
from characters.forms.homebrew import options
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


def _uses(path: str = "uses") -> tuple[Question, ...]:
    per = named(night="A night's rest", encounter="Each encounter", short_rest="A short rest")
    return (
        Question(f"{path}.per", "Comes back with", "", per, "No limit", fold="Limited uses"),
        Question(f"{path}.count", "Uses", fold="Limited uses"),
    )


_NAME = Question("name", "Name")
_TEXT = Question("text", "Description", "As it should stand on a sheet.")
_EFFECTS = Rows("effects", "Effects", "what the sheet works out by itself", EFFECTS)
_LASTING = Rows("lasting", "Effects while in use", "its owner switches them on and off", EFFECTS)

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
_WEAPON, _ARMOR, _SHOP = "As a weapon", "As armor or a shield", "A requirement, or sold in lots"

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
        ),
        "Bought under the pyramid and the tag paths.",
        (
            Rows("prerequisites", "Prerequisites", "scores needed to buy it", {"a": _PREREQUISITE}),
            _EFFECTS,
            _LASTING,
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
                *_uses(),
            ),
        ),
        "Weapons, armor, gear and relics, for the shop or as loot.",
        (_EFFECTS, _LASTING),
    ),
    "spell": EditorSpec(
        Questions(
            "Spell",
            book.Spell,
            (_NAME, _TEXT, Question("ip", "IP cost"), Question("dos", "DoS needed")),
        ),
        "On the sheet of everyone who can cast.",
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
            Rows("trait.effects", "Effects of the trait", _EFFECTS.hint, EFFECTS),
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
                *(
                    Question(f"attributes.{slug}", slug.upper())
                    for slug in ("str", "agi", "log", "ins", "cha", "con")
                ),
            ),
        ),
        "Six starting attributes.",
    ),
}
