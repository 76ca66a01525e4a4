"""These are the questions that a GM is asked about each effect."""

from dataclasses import replace
from typing import Any

from django import forms

from characters.forms.fields import WholeNumberField
from characters.forms.homebrew import options
from characters.forms.homebrew.actions import ACTIVITIES, WHEN
from characters.forms.homebrew.options import named
from characters.forms.homebrew.questions import Question, Questions
from rules import effects


class _DamageField(forms.CharField):
    """This field takes a whole number, or the word "shield"."""

    def clean(self, value: Any) -> int | str:
        text = super().clean(value)
        if text.isalpha() and text.lower() != "shield":
            raise forms.ValidationError('Type a whole number, or "shield".')
        return "shield" if text.isalpha() else int(_DAMAGE.clean(text))


_DAMAGE = WholeNumberField(min_value=-100, max_value=100)
_TARGETS = Question("targets", "On", options=options.targets)
_AMOUNT = Question("amount", "By", "A penalty is below 0.")
_CONDITION = Question("condition", "Condition", options=options.conditions)
_IN_PLAY, _COSTS, _APPLIES = "More that it does", "Costs", "For others, or for one roll"

_COMMON = {
    "add": Questions(
        "Change a number",
        effects.Add,
        (
            _TARGETS,
            _AMOUNT,
            Question("unless", "Except in", nothing="No exception", fold="Limits"),
            Question("weapons", "Only with", options=options.weapons, fold="Limits"),
        ),
    ),
    "note": Questions(
        "Give a bonus with a condition",
        effects.Note,
        (
            _TARGETS,
            Question("text", "In a few words", 'For the sheet: "+10 to track in a marsh".'),
            Question("amount", "Add"),
            Question("edge", "The roll has", nothing="Neither"),
            replace(WHEN, hint="Leave out what only the table can judge.", fold=""),
            Question("automatic", "It counts by itself", "Otherwise the player ticks it."),
            Question("percent", "Damage, in percent", "50 halves it.", fold=_IN_PLAY),
            Question("ignores", "It ignores", nothing="Nothing", fold=_IN_PLAY),
            Question(
                "tens_of", "Add the best tens digit of", options=options.attributes, fold=_IN_PLAY
            ),
            Question("dos_twice", "DoS counts twice", fold=_IN_PLAY),
            Question("absorbs", "It also comes off damage that skips Defense", fold=_IN_PLAY),
            Question("costs_ap", "AP cost", fold=_COSTS),
            Question("costs_hp", "HP cost", fold=_COSTS),
            Question("costs_ip", "IP cost", fold=_COSTS),
            Question("costs_points", "Point cost", fold=_COSTS),
            Question("costs_reactions", "Reaction cost", "-1 makes a defense free.", fold=_COSTS),
            Question("whom", "For", fold=_APPLIES),
            Question("next_check", "Only for the next roll or damage", fold=_APPLIES),
            Question("this_turn", "Paid for ahead, it lasts one turn", fold=_APPLIES),
        ),
    ),
    "sway": Questions(
        "Always give advantage or disadvantage",
        effects.Sway,
        (
            _TARGETS,
            Question("edge", "Every roll has"),
            Question("shared", "On initiative, the whole party has it"),
        ),
    ),
    **ACTIVITIES,
}
_RARE = {
    "grant": Questions("Open an ability", effects.Grant, (Question("ability", "Ability"),)),
    "give-attack": Questions(
        "Give an attack",
        effects.GiveAttack,
        (
            Question("name", "Name of the attack"),
            Question("style", "Rolled on", options=options.styles),
            Question(
                "damage", "Damage", 'Or "shield", for the Defense of one.', field=_DamageField
            ),
            Question("text", "Note"),
            WHEN,
        ),
    ),
    "scale": Questions(
        "Multiply Speed, range or penalties",
        effects.Scale,
        (Question("what", "Number"), Question("percent", "Percent", "50 halves it.")),
    ),
    "use-attribute": Questions(
        "Roll on a better attribute",
        effects.UseAttribute,
        (Question("what", "For"), Question("attribute", "Attribute", options=options.attributes)),
    ),
    "give-reactions": Questions(
        "Give Reactions in a fight",
        effects.GiveReactions,
        (
            Question("amount", "Reactions"),
            Question(
                "when",
                "When",
                options=named(first_round="Extra, in round 1", each_round="Back, each round"),
            ),
        ),
    ),
    "lift-lowest-skills": Questions("Lift the lowest skills", effects.LiftLowestSkills),
    "underlay": Questions(
        "Go under other armor",
        effects.Underlay,
        (Question("amount", "Defense added"), Question("limit", "Up to a total of")),
    ),
    "ignore-exhaustion": Questions(
        "Ignore Exhaustion", effects.IgnoreExhaustion, (Question("levels", "Levels"),)
    ),
    "inflict": Questions("Bring a condition", effects.Inflict, (_CONDITION,)),
    "cure": Questions("Cure a condition when used", effects.Cure, (_CONDITION,)),
    "provide": Questions("Feed, lodge or sterilize", effects.Provide, (Question("what", "As"),)),
    "cured-by": Questions(
        "End with a treatment",
        effects.CuredBy,
        (
            Question("treatment", "By"),
            Question("leaves", "It leaves", options=options.injuries, nothing="No injury"),
        ),
    ),
    "worsen": Questions(
        "Change a number during a condition", effects.Worsen, (_CONDITION, _TARGETS, _AMOUNT)
    ),
    "drain": Questions(
        "Deal damage each turn",
        effects.Drain,
        (Question("amount", "Damage"), Question("kind", "Kind")),
    ),
    "quick-draw": Questions(
        "Draw weapons for free",
        effects.QuickDraw,
        (Question("styles", "Of", options=options.styles),),
    ),
    "suspend-talents": Questions("Suspend other talents", effects.SuspendTalents),
    "prevent": Questions(
        "Take something away",
        effects.Prevent,
        (
            Question(
                "what",
                "The owner has no",
                options=named(
                    actions="Actions",
                    reactions="Reactions",
                    casting="Casting",
                    rest_hp="HP from rest",
                    rest_exhaustion="Relief from Exhaustion",
                ),
            ),
        ),
    ),
    "suffer": Questions(
        "Make the owner helpless",
        effects.Suffer,
        (
            Question(
                "what",
                "The owner",
                options=named(
                    failure="Fails every check",
                    attackers_advantage="Is attacked with advantage",
                    critical_hits="Takes every hit as critical",
                    zero_hp="Falls to 0 HP",
                    death="Is dead at 0 HP",
                ),
            ),
        ),
    ),
}
EFFECTS = _COMMON | {key: replace(kind, is_rare=True) for key, kind in _RARE.items()}
