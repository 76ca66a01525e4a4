"""These are the questions that a GM is asked about an action, a trigger and what follows them."""

from dataclasses import replace

from characters.forms.homebrew import options
from characters.forms.homebrew.options import named
from characters.forms.homebrew.questions import Question, Questions, Rows
from rules import actions
from rules.reference.action_wording import INTERCEPTS, MOMENTS, POOLS

_LIMITS = "Limits"
WHEN = Question("when", "Only if", options=options.facts, fold=_LIMITS)
_MORE = "More"
_TO = Question("to", "For", options=named(targets="Its target", self="Whoever acts"), fold=_MORE)
_CONDITION = Question("condition", "Condition", options=options.conditions)
_COSTS, _ROLL = "Other costs", "A roll, or resisting it"

OUTCOMES = {
    "damage": Questions(
        "Deal damage",
        actions.Damage,
        (
            Question("amount", "Damage"),
            Question("die", "Sides of a die to add", fold=_MORE),
            Question("kind", "Kind"),
            Question("adds_dos", "Add DoS"),
            Question("adds_fist", "Add unarmed damage", fold=_MORE),
            Question("meters", "Meters that it throws", "A shorter throw deals less.", fold=_MORE),
            Question("direct", "No Defense, Bleeding or Reaction", fold=_MORE),
            _TO,
        ),
    ),
    "strike": Questions(
        "Attack with a weapon",
        actions.Strike,
        (
            Question("times", "Times the weapon's damage", fold=_MORE),
            Question("percent", "Damage, in percent", fold=_MORE),
            Question("adds_dos", "Add DoS", fold=_MORE),
            Question("both_weapons", "With both weapons", fold=_MORE),
            Question("skips_defense", "It skips Defense", fold=_MORE),
        ),
    ),
    "give": Questions(
        "Heal, give or take",
        actions.Give,
        (
            Question("what", "What", options=lambda _: POOLS),
            Question("amount", "How much", "Below 0, it is taken."),
            _TO,
        ),
    ),
    "afflict": Questions(
        "Give a condition",
        actions.Afflict,
        (
            _CONDITION,
            Question("rounds", "Rounds", "With 0 it stays."),
            Question("least_damage", "Damage that must get through", fold=_MORE),
            Question("curse", "As a curse, which gives it again each night", fold=_MORE),
            _TO,
        ),
    ),
    "relieve": Questions(
        "End a condition",
        actions.Relieve,
        (_CONDITION, Question("curse", "Or its curse, if it has one", fold=_MORE), _TO),
    ),
    "activate": Questions(
        "Start the effects while in use",
        actions.Activate,
        (
            Question("rounds", "Rounds", "With 0 they last for the fight."),
            Question("outlasts_fight", "They outlast the fight", fold=_MORE),
            Question("days", "Days", "With 0, a night's rest ends them.", fold=_MORE),
            Question("rolls", "Rolls, for a note on the next roll", fold=_MORE),
            _TO,
        ),
    ),
    "mark": Questions("Mark", actions.Mark, (_TO,)),
    "revive": Questions("Revive", actions.Revive, (Question("hp", "With HP"), _TO)),
    "stabilize": Questions("Steady the dying", actions.Stabilize, (_TO,)),
    "kill": Questions("Kill outright", actions.Kill, (_TO,)),
    "stride": Questions("Move", actions.Stride, (Question("meters", "Meters", "0 is Speed."),)),
    "intercept": Questions(
        "Step into an attack",
        actions.Intercept,
        (Question("how", "So that", options=lambda _: INTERCEPTS),),
    ),
    "summon": Questions(
        "Summon a creature",
        actions.Summon,
        (
            Question("name", "Name"),
            Question("hp", "HP"),
            Question("defense", "Defense"),
            Question("strength", "STR"),
            Question("damage", "Damage"),
            Question("days", "Days", "With 0 it stays."),
        ),
    ),
    "wear-off": Questions(
        "End this ailment in time",
        actions.WearOff,
        (Question("die", "Sides of the die"),),
        is_rare=True,
    ),
}

_AIMS = named(
    self="Oneself",
    ally="An ally",
    friend="Oneself or an ally",
    enemy="An enemy",
    marked="The marked",
)
_AP, _AT = Question("ap", "AP it costs"), Question("at", "Aimed at", options=_AIMS)
_MOST = Question("most", "How many targets", "0 is all in reach.", fold=_LIMITS)
_RESISTING = (
    Question("resisted_by", "The target resists on", options=options.attributes, fold=_ROLL),
    Question("nature", "It is a matter of", nothing="Nothing in particular", fold=_ROLL),
)
_FOLDED = (
    Question("reactions", "Reactions", fold=_COSTS),
    Question("ip", "IP", fold=_COSTS),
    Question("hp", "HP", fold=_COSTS),
    Question("points", "Points", fold=_COSTS),
    Question("roll", "Roll", options=options.rolls, nothing="None", fold=_ROLL),
    Question("dos", "DoS needed", fold=_ROLL),
    *_RESISTING,
    _MOST,
    WHEN,
    Question("name", "Its own name", "Needed only if the entry has several.", fold=_LIMITS),
)
_FOLLOWING = (
    Rows("then", "Then", "what follows", OUTCOMES),
    Rows("otherwise", "Otherwise", "if the roll fails or is resisted", OUTCOMES, is_folded=True),
)

ACTIVITIES = {
    "action": Questions(
        "Give an action", actions.ActionEffect, (_AP, _AT, *_FOLDED), _FOLLOWING, start={"ap": 1}
    ),
    "trigger": Questions(
        "Do something at a certain moment",
        actions.TriggerEffect,
        (
            Question("moments", "When", options=lambda _: MOMENTS),
            _AT,
            Question("automatic", "It happens by itself, and is not offered"),
            replace(_AP, fold=_COSTS),
            *_FOLDED,
        ),
        _FOLLOWING,
    ),
}
# A spell's own figures give its cost in IP and its roll.
CASTING = Questions(
    "On a success",
    actions.ActionEffect,
    (
        _AT,
        replace(_MOST, fold=""),
        replace(_AP, hint="0 is the usual 1 AP.", fold=_COSTS),
        *(each for each in _FOLDED if each.path not in ("ip", "roll", "dos", "most", "name")),
    ),
    _FOLLOWING,
    start={"at": "enemy"},
)
