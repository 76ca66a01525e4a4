"""This form reads a step of a player's turn as a command."""

from django import forms

from characters.engine.combat import commands, taking_hits
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Command
from characters.engine.play.moves import IllegalMove
from characters.forms.actions import HitField


class TurnForm(forms.Form):
    """This form reads a button of the dock: a step of the fight, or an answer to a hit."""

    do = forms.ChoiceField(choices=[(do, do) for do in ("begin", "next", "end", "done", "answer")])
    moment = forms.CharField(required=False, max_length=50)
    hit = HitField(required=False, min_value=1)
    reaction = forms.CharField(required=False, max_length=200)

    def command(self, combat: Combat, who: str) -> Command:
        values = self.cleaned_data
        match values["do"]:
            case "begin":
                return commands.Begin()
            case "next":
                return commands.NextTurn(skips_empty=True, seen=values["moment"].partition(":")[2])
            case "end":
                return commands.End()
            case "done":
                return commands.Done(who=who)
        if values["hit"] not in combat.hits:
            raise IllegalMove(taking_hits.SETTLED)
        return commands.TakeHit(who=who, hit=values["hit"], reaction=values["reaction"])
