"""This module keeps the released names of what is in `engine.combat.modifiers`."""

from characters.engine.combat.modifiers import OptionalModifier, scaled_damage

__all__ = ["Offer", "OptionalModifier", "share"]

Offer = OptionalModifier
share = scaled_damage
