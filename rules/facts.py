"""Facts are what an effect can ask of a moment in play, in its `when`.

A fact holds, does not, or cannot be known, and then the player is asked. All that an effect names
must hold, but of those with the same word before a colon, one is enough.
"""

from typing import Literal, get_args

DamageKind = Literal[
    "physical", "blunt", "slashing", "piercing", "fire", "cold", "poison", "psychic"
]
PHYSICAL = ("physical", "blunt", "slashing", "piercing")
Threat = Literal["fear", "charm", "curse", "magic", "poison", "cold", "pain", "prone"]
# What an action is: a threat to whoever resists it, or something that its user can be good at.
Nature = Literal[Threat, "aid", "trap"]

# Lasting effects that ask for this have their user choose an attribute as they begin.
CHOSEN_ATTRIBUTE = "chosen-attribute"

# Each fact with its wording. A Rulebook adds "self:prone", "target:prone" and "style:finesse".
FACTS = {
    "fight": "a fight is on",
    "peace": "no fight is on",
    "hurt": "you are hurt",
    "below-half": "you are below half your HP",
    "below-10-hp": "you have fewer than 10 HP",
    "down": "you are at 0 HP",
    "alive": "you are not dead",
    "exhaustion-3": "you have 3 levels of Exhaustion",
    "rearguard": "you are in the Rearguard",
    "unengaged": "you have neither attacked nor been attacked in this fight",
    "ally-down": "an ally is at 0 HP",
    "mounted": "you are mounted",
    "cover": "you are in cover",
    "acting": "the roll is for an action of yours",
    "resisting": "the roll is to resist something",
    "attack": "it is an attack",
    "melee": "the attack is in melee",
    "ranged": "the attack is at range",
    "moved-3-m": "the action moves you 3 m or more",
    "spell": "it is a spell",
    "ritual": "it is a ritual",
    "triggered": "a trigger gives the attack",
    "aid": "you give aid",
    "trap": "it is a trap",
    "creature": "the target is a creature",
    "target-hurt": "the target is hurt",
    "target-missed": "the target has missed this round",
    "target-unaware": "the target has not noticed you",
    CHOSEN_ATTRIBUTE: "the roll is on the attribute that you chose",
    "marked": "the target has this rule's mark",
    **{f"damage:{kind}": f"the damage is {kind}" for kind in get_args(DamageKind)},
    "damage:chosen": "the damage is of the chosen kind",
    **{f"resisting:{threat}": f"you resist {threat}" for threat in get_args(Threat)},
    "resisting:curse": "you resist a curse",
    "resisting:prone": "you resist falling Prone",
}
