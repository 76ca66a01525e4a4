"""These proposals earn and spend XP."""

from django import forms

from characters.engine import entries as history
from characters.engine.build import Build
from characters.engine.choices import NAME_LENGTH
from characters.engine.entries import MOST_POINTS, MOST_XP, Entry
from characters.engine.learning import chosen_weapon_name, weapon_choices
from characters.engine.sheet import Sheet
from characters.engine.talents import UNLOCK_XP
from characters.engine.training import ATTRIBUTE_POINT_XP, SKILL_POINT_XP
from characters.forms.fields import SuggestionInput, WholeNumberField
from characters.forms.proposal import Proposal, subject
from rules.book import Choice
from rules.names import slug_of


def _weapon_option(weapon: tuple[str, str]) -> tuple[str, str]:
    """A homebrew weapon goes by its slug, which outlives a change of name."""
    slug, name = weapon
    return name if slug_of(name) == slug else slug, name


def choice_field(build: Build, choice: Choice, named: str = "") -> forms.Field:
    """What is `named` already stays on offer as it is spelled, so that saving never loses it."""
    if choice.kind == "weapon":
        weapons = {weapon[0]: _weapon_option(weapon) for weapon in weapon_choices(build).items()}
        if named:
            today = chosen_weapon_name(build, named)
            weapons[slug_of(named if slug_of(named) in weapons else today)] = named, today
        names = [("", "Not yet chosen"), *weapons.values()]
        return forms.ChoiceField(label=choice.label, choices=names, required=False, initial=named)
    return forms.CharField(
        label=choice.label,
        max_length=NAME_LENGTH,
        required=False,
        initial=named,
        help_text="You can leave this open for now.",
        widget=SuggestionInput(choice.suggestions),
    )


def skill_choices(sheet: Sheet, blank: str) -> list[tuple[str, str | list[tuple[str, str]]]]:
    groups = {"Skills": sheet.skills, "Combat styles": sheet.styles}
    return [
        ("", blank),
        *((name, [(k, v.skill.name) for k, v in lines.items()]) for name, lines in groups.items()),
    ]


def _points() -> WholeNumberField:
    return WholeNumberField(min_value=1, max_value=MOST_POINTS, initial=1)


class AwardForm(Proposal):
    """This form records XP that was earned or lost."""

    topics = ("advancement/xp/",)
    title = "Record XP"
    about = "A GM gives 2 to 5 XP for a fight, a discovery or a goal, and about 5 for a day."

    xp = WholeNumberField(label="XP earned", min_value=-MOST_XP, max_value=MOST_XP)

    def clean_xp(self) -> int:
        if not (xp := int(self.cleaned_data["xp"])):
            raise forms.ValidationError("An award of 0 XP would change nothing.")
        return xp

    def entries(self) -> list[Entry]:
        return [history.Award(**self.cleaned_data)]


class LearnForm(Proposal):
    """This form buys a talent."""

    topics = ("advancement/tiers/",)
    home = "talents"
    template = "proposals/talent.html"
    title = "Learn a talent"
    verb = "Learn"

    talent = subject()

    def prepare(self) -> None:
        self.rule = self.book.talents.get(self.given("talent"))
        if self.rule:
            self.title, self.about = self.rule.name, self.rule.text
            self.lists = [self.book.tags[tag] for tag in self.rule.tags]
            if self.rule.choice:
                owned = self.build.talents.get(self.rule.slug)
                named = owned.choice if owned else ""
                self.fields["choice"] = choice_field(self.build, self.rule.choice, named)

    def entries(self) -> list[Entry]:
        return [history.Learn(**self.cleaned_data)]


class ChooseForm(LearnForm):
    """This form names what an owned talent is for."""

    home = "sheet"
    verb = "Save"

    def clean(self) -> None:
        if "choice" not in self.fields:
            raise forms.ValidationError("That talent has nothing to choose.")

    def entries(self) -> list[Entry]:
        return [history.Choose(**self.cleaned_data)]


class UnlockForm(Proposal):
    """This form buys training in a skill or style."""

    topics = ("advancement/training/",)
    title = "Unlock a skill"
    about = f"For {UNLOCK_XP} XP it counts its whole attribute, not half, and can take points."
    verb = "Unlock"

    skill = subject()

    def prepare(self) -> None:
        if skill := self.book.trainable.get(self.given("skill")):
            self.title = f"{self.verb} {skill.name}"

    def entries(self) -> list[Entry]:
        return [history.Unlock(**self.cleaned_data)]


class TrainForm(UnlockForm):
    """This form buys points in a skill or style."""

    title = "Train a skill"
    about = f"Each point costs {SKILL_POINT_XP} XP."
    verb = "Train"

    points = _points()

    def entries(self) -> list[Entry]:
        return [history.Train(**self.cleaned_data)]


class RaiseForm(Proposal):
    """This form buys points in an attribute."""

    topics = ("advancement/xp/",)
    title = "Raise an attribute"
    about = f"Each point costs {ATTRIBUTE_POINT_XP} XP, and carries the attribute's skills with it."
    verb = "Raise"

    attribute = subject()
    points = _points()

    def prepare(self) -> None:
        if attribute := self.book.attributes.get(self.given("attribute")):
            self.title = f"Raise {attribute.name}"

    def entries(self) -> list[Entry]:
        return [history.Raise(**self.cleaned_data)]


class FumbleForm(Proposal):
    """This form records a fumble's free point."""

    topics = ("advancement/fumble-points/",)
    title = "Record a fumble"
    about = (
        "A failed roll that shows a pair (55, 77, 00) raises that skill or style by 1, for free."
    )

    def prepare(self) -> None:
        choices = skill_choices(self.record.sheet, "Choose one")
        self.fields["skill"] = forms.ChoiceField(label="Skill or style", choices=choices)

    def entries(self) -> list[Entry]:
        return [history.Fumble(**self.cleaned_data)]
