"""These proposals go back: an undo, and reopened creation choices."""

from collections.abc import Iterable
from dataclasses import replace

from django import forms

from characters.engine.choices import CHOSEN_SKILLS, NAME_LENGTH, Choices
from characters.engine.creation import free_talents
from characters.engine.entries import (
    MOST_ENTRIES,
    Entry,
    Learn,
    Rechoose,
    Undo,
    copper_change,
    xp_change,
)
from characters.engine.fingerprints import fingerprint
from characters.engine.money import format_coin
from characters.engine.revising import clearing_the_way, ways_to_undo, with_other_halves
from characters.engine.telling import tell
from characters.engine.words import listed
from characters.forms.fields import SuggestionInput
from characters.forms.proposal import Proposal
from rules.book import Lineage, Rule

KEEPING_DEPENDENTS = "To keep what rests on it, first learn another talent that can take its place."


class RevertProposal(Proposal):
    """A revision offers to undo what rests on the thing that it changes, and presumes nothing."""

    def offer_to_undo(self, ways: list[list[int]]) -> None:
        """Each way is the places of entries that would do: a box for one, a choice of several."""
        self.ways = [way for way in ways if way]
        # The field names the entries, so a tick never covers one that was added since.
        self.box = f"along_{fingerprint(self.ways)}"
        if len(self.ways) == 1:
            label = f"Also undo what rests on it: {self.told(self.ways[0])}"
            self.fields[self.box] = forms.BooleanField(label=label, required=False)
        elif self.ways:
            self.fields[self.box] = forms.TypedChoiceField(
                label="Other entries rest on it. Choose what to undo with it.",
                choices=[(n, self._with_price(way)) for n, way in enumerate(self.ways, 1)],
                coerce=int,
                required=False,
                widget=forms.RadioSelect({"class": "one-to-a-line"}),
            )

    def agreed_dependents(self) -> list[int]:
        number = self.cleaned_data.get(self.box)
        return self.ways[int(number) - 1] if number else []

    def remedies(self) -> list[str]:
        if not self.ways or self.agreed_dependents():
            return []
        if len(self.ways) == 1:
            return ["To do it in one step, tick “Also undo what rests on it” above."]
        return ["To do it in one step, choose above what to undo with it."]

    def told(self, places: list[int]) -> str:
        return "; ".join(tell(self.build, self.build.entries[place]) for place in places)

    def _with_price(self, places: list[int]) -> str:
        entries = [self.build.entries[place] for place in places]
        xp, copper = -sum(map(xp_change, entries)), -sum(map(copper_change, entries))
        prices = [f"{xp} XP"] * (xp > 0) + [format_coin(copper)] * (copper > 0)
        return self.told(places) + (f" ({listed(prices)})" if prices else "")


class UndoForm(RevertProposal):
    """This form takes back one entry, or several that were made together."""

    home = "history"
    title = "Undo"
    verb = "Undo"

    entry = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=MOST_ENTRIES)
    # The last of several entries that were made together.
    through = forms.IntegerField(
        widget=forms.HiddenInput, min_value=0, max_value=MOST_ENTRIES, required=False
    )

    def prepare(self) -> None:
        try:
            first, last = (self.fields[key].clean(self.given(key)) for key in ("entry", "through"))
        except forms.ValidationError:
            first = last = -1
        named = range(first, max(first, last or 0) + 1)
        self.places = with_other_halves(self.build, filter(self.build.can_undo, named))
        self.about = self.told(self.places)
        ways = ways_to_undo(self.build, self.places)
        self.offer_to_undo([sorted(set(way.entries) - set(self.places)) for way in ways])
        if self.ways and all(isinstance(self.build.entries[p], Learn) for p in self.places):
            self.fields[self.box].help_text = KEEPING_DEPENDENTS

    def entries(self) -> list[Entry]:
        places = sorted([*(self.places or [self.cleaned_data["entry"]]), *self.agreed_dependents()])
        return [Undo(entries=tuple(places), note=self.cleaned_data["note"])]


class RechooseForm(RevertProposal):
    """This form reopens the creation choices of a finished character."""

    home = "sheet"
    title = "Change creation choices"
    about = "Whatever you have earned and bought stays, so long as the rules still allow it."
    verb = "Change"
    is_weighty = True

    def prepare(self) -> None:
        book, now = self.book, self.build.choices
        heritage = book.heritages.get(self.given("heritage") or now.heritage)
        talents = free_talents(book, heritage.slug) if heritage else []
        kept = book.talents.get(self.given("talent") or now.talent)
        self._select("lineage", "Lineage", book.lineages.values(), now.lineage)
        self._select("heritage", "Heritage", book.heritages.values(), now.heritage)
        self._select("talent", "Free talent", [*talents, *([kept] if kept else [])], now.talent)
        for place, skill in enumerate((*now.skills, *[""] * CHOSEN_SKILLS)[:CHOSEN_SKILLS], 1):
            self._select(f"skill_{place}", f"Skill {place}", book.skills.values(), skill)
        self._select("style", "Combat style", book.styles.values(), now.style)
        mementos = tuple(memento.name for memento in heritage.mementos) if heritage else ()
        self.fields["memento"] = forms.CharField(
            max_length=NAME_LENGTH,
            required=False,
            initial=now.memento,
            widget=SuggestionInput(mementos),
        )
        self.fields["seen"] = forms.CharField(widget=forms.HiddenInput, initial=fingerprint(now))
        steps = clearing_the_way(self.build, Rechoose(choices=self._chosen())) or []
        self.offer_to_undo([list(step.entries) for step in steps if isinstance(step, Undo)])

    def clean(self) -> None:
        if self.cleaned_data.get("seen") != fingerprint(self.build.choices):
            self.data = {**dict(self.data.items()), "seen": fingerprint(self.build.choices)}
            raise forms.ValidationError(
                "The choices were changed after you opened this. Check yours, and send them again."
            )
        if self._chosen() == self.build.choices:
            raise forms.ValidationError("Change at least one choice.")

    def entries(self) -> list[Entry]:
        places = tuple(self.agreed_dependents())
        change = Rechoose(choices=self._chosen(), note=self.cleaned_data["note"])
        return [Undo(entries=places), change] if places else [change]

    def _select(self, name: str, label: str, rules: Iterable[Rule], now: str) -> None:
        choices = {
            rule.slug: _named(rule) for rule in rules if not rule.retired or rule.slug == now
        }
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, initial=now)

    def _chosen(self) -> Choices:
        def value(name: str) -> str:
            return str(self.values.get(name, self.fields[name].initial)).strip()[:NAME_LENGTH]

        owned = self.build.talents.get(self.build.choices.talent)
        chosen = replace(
            self.build.choices,
            **{name: value(name) for name in ("lineage", "heritage", "talent", "style", "memento")},
            skills=tuple(value(f"skill_{place + 1}") for place in range(CHOSEN_SKILLS)),
        )
        if chosen == self.build.choices:
            return chosen
        same_talent = owned and chosen.talent == owned.talent.slug
        return replace(chosen, talent_choice=owned.choice if owned and same_talent else "")


def _named(rule: Rule) -> str:
    return (
        f"{rule.name}: {rule.epithet}" if isinstance(rule, Lineage) and rule.epithet else rule.name
    )
