"""These are the questions that a GM is asked about an action, a trigger and what follows them."""

from characters.forms.homebrew import options
from characters.forms.homebrew.questions import Question, Questions, Rows
from rules import actions
from rules.reference.action_wording import INTERCEPTS, MOMENTS, POOLS

WHEN = Question("when", "Only if", options=options.facts, fold="Limits")
_TO = Question("to", "For")
_CONDITION = Question("condition", "Condition", options=options.conditions)
_COSTS, _ROLL = "Other costs", "A roll"

OUTCOMES = {
    "damage": Questions(
        "Deal damage",
        actions.Damage,
        (
            Question("amount", "Damage"),
            Question("die", "Sides of a die to add"),
            Question("kind", "Kind"),
            Question("adds_dos", "Add DoS"),
            Question("adds_fist", "Add unarmed damage"),
            Question("direct", "No Defense, Bleeding or Reaction"),
            _TO,
        ),
    ),
    "strike": Questions(
        "Attack with a weapon",
        actions.Strike,
        (
            Question("times", "Times the weapon's damage"),
            Question("percent", "Damage, in percent"),
            Question("adds_dos", "Add DoS"),
            Question("both_weapons", "With both weapons"),
            Question("skips_defense", "It skips Defense"),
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
            Question("least_damage", "Damage that must get through"),
            _TO,
        ),
    ),
    "relieve": Questions("End a condition", actions.Relieve, (_CONDITION, _TO)),
    "activate": Questions(
        "Start the effects while in use",
        actions.Activate,
        (
            Question("rounds", "Rounds", "With 0 they last for the fight."),
            Question("outlasts_fight", "They outlast the fight"),
            Question("days", "Days", "With 0, a night's rest ends them."),
            Question("rolls", "Rolls, for a note on the next roll"),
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
        ),
    ),
    "wear-off": Questions(
        "End this ailment in time", actions.WearOff, (Question("die", "Sides of the die"),)
    ),
}

_SHARED = (
    Question("name", "Name", "Needed only if the entry has more than one."),
    Question("ap", "AP"),
    Question("at", "Aimed at", "A friend is oneself or an ally."),
    Question("most", "How many", "0 is all in reach."),
    Question("reactions", "Reactions", fold=_COSTS),
    Question("ip", "IP", fold=_COSTS),
    Question("hp", "HP", fold=_COSTS),
    Question("points", "Points", fold=_COSTS),
    Question("roll", "Roll", options=options.rolls, nothing="None", fold=_ROLL),
    Question("dos", "DoS needed", fold=_ROLL),
    Question("resisted_by", "The target resists on", options=options.attributes, fold=_ROLL),
    Question("nature", "It is a matter of", nothing="Nothing in particular", fold=_ROLL),
    WHEN,
)
_FOLLOWING = (
    Rows("then", "Then", "what follows", OUTCOMES),
    Rows("otherwise", "Otherwise", "if the roll fails or is resisted", OUTCOMES),
)

ACTIVITIES = {
    "action": Questions("Give an action", actions.Action, _SHARED, _FOLLOWING),
    "trigger": Questions(
        "Do something at a certain moment",
        actions.Trigger,
        (
            Question("moments", "When", options=lambda _: MOMENTS),
            Question("automatic", "It happens by itself, and is not offered"),
            *_SHARED,
        ),
        _FOLLOWING,
    ),
}
