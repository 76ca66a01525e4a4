"""These forms take the two things that are typed in the heritage step."""

from django import forms

from characters.engine.build import Build
from characters.engine.choices import NAME_LENGTH
from characters.forms.advancing import choice_field


class MementoForm(forms.Form):
    """This form takes a memento of the player's own."""

    memento = forms.CharField(label="Or one of your own", max_length=NAME_LENGTH, required=False)


class FreeTalentChoiceForm(forms.Form):
    """This form names what the free talent is for."""

    talent = forms.CharField(widget=forms.HiddenInput)

    def ask_for(self, build: Build) -> "FreeTalentChoiceForm":
        talent = build.book.talents.get(build.choices.talent)
        if talent and talent.choice:
            self.fields["choice"] = choice_field(build, talent.choice, build.choices.talent_choice)
            self.initial = {"talent": talent.slug}
        return self
