"""An action's key names it in an address: "attack:ID", "spell:blight", "use:move" or "draw:ID"."""

from characters.engine.combat.combatants import Combatant
from characters.engine.combat.commands import MakeAttack, Swap, UsePower, Wait
from characters.engine.combat.options import ActionOption

WAIT = "wait"
ActionCommand = MakeAttack | UsePower | Swap | Wait


def key_of(option: ActionOption) -> str:
    match option.command:
        case MakeAttack(with_=weapon):
            return f"attack:{weapon}"
        case UsePower(with_=power):
            return f"{option.group if option.group in ('spell', 'ritual') else 'use'}:{power}"
        case Swap(draw=draw, sheathe=sheathe):
            return f"draw:{draw}" if draw else f"sheathe:{sheathe}"
    return WAIT


def command_of(who: Combatant, key: str) -> ActionCommand | None:
    """Return the command of this key with nothing chosen, or None if they have no such action."""
    (kind, _, name), profile = key.partition(":"), who.profile
    match kind:
        case "attack" if key in profile.rollables:
            return MakeAttack(who=who.id, with_=name)
        case "spell" | "ritual" if key in profile.rollables:
            return UsePower(who=who.id, with_=name)
        case "use" if name in profile.powers or name in profile.features:
            return UsePower(who=who.id, with_=name)
        case "draw" | "sheathe" if any(owned.id == name for owned in profile.gear):
            return Swap(who=who.id, draw=name) if kind == "draw" else Swap(who=who.id, sheathe=name)
    return Wait(who=who.id) if key == WAIT else None
