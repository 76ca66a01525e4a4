"""These forms read days of downtime, a treatment, and an exposure to a disease."""

from collections.abc import Mapping

from django import forms

from characters.engine.combat import treating
from characters.engine.combat.checks import PUSH_IP
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Treat
from characters.engine.money import format_coin
from characters.engine.play import downtime
from characters.engine.play.downtime import Downtime
from characters.engine.play.resting import CARE_HP
from characters.forms.fields import Data, DiceField, WholeNumberField, tick
from characters.forms.previewing import PreviewedForm
from rules.book import Item, Rulebook

_USUAL_DAYS = 3


def _d10(label: str) -> WholeNumberField:
    return WholeNumberField(label=label, min_value=1, max_value=treating.DIE, required=False)


def _priced(items: Mapping[str, Item]) -> dict[str, str]:
    return {
        f"item:{k}": f"{item.name}, {format_coin(item.price or 0)}" for k, item in items.items()
    }


class DowntimeForm(PreviewedForm):
    """This form takes one character's downtime. `purses` name who can pay, by "own" or "party"."""

    days = WholeNumberField(
        label="Days", min_value=1, max_value=downtime.MOST_DAYS, initial=_USUAL_DAYS
    )
    food = forms.ChoiceField(label="Food", initial=downtime.FOUND)
    lodging = forms.ChoiceField(label="Lodging", required=False)
    purse = forms.ChoiceField(label="Paid from", initial="own", required=False)
    cared_for: forms.Field = tick(
        f"Under long-term care: +{CARE_HP} HP a night", "For care that was not rolled here."
    )

    def __init__(self, data: Data, book: Rulebook, purses: Mapping[str, str]) -> None:
        super().__init__(data)
        self.book = book
        food = {
            downtime.FOUND: "Found or given",
            downtime.RATIONS: "From the pack",
            **_priced(downtime.services(book, downtime.FOOD)),
            downtime.NOTHING: "Nothing",
        }
        lodging = {"": "Free", **_priced(downtime.services(book, downtime.LODGING))}
        for name, choices in ("food", food), ("lodging", lodging), ("purse", purses):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = dict(choices)
        if len(purses) < 2:
            del self.fields["purse"]

    @property
    def downtime(self) -> Downtime | None:
        """Return what the form says as it stands, unless a field is wrong."""
        if not self.is_bound:
            return Downtime(days=_USUAL_DAYS)
        if not {"days", "food", "lodging"} <= (typed := self.values).keys():
            return None
        items = {f"item:{slug}": item for slug, item in self.book.items.items()}
        return Downtime(
            days=typed["days"],
            food=items.get(typed["food"], typed["food"]),
            lodging=items.get(typed["lodging"]),
            party_pays=typed.get("purse") == "party",
        )


class PartyDowntimeForm(DowntimeForm):
    """This form takes the downtime of some of a party, given as names by id."""

    def __init__(
        self, data: Data, book: Rulebook, purses: Mapping[str, str], names: Mapping[str, str]
    ) -> None:
        super().__init__(data, book, purses)
        self.names = dict(names)
        errors = {
            "required": "Tick at least one character.",
            "invalid_choice": "The party has changed since you chose. Check who rests.",
        }
        labels = {
            "resting": "Who rests",
            "cared_for": f"Under long-term care that was not rolled here: +{CARE_HP} HP",
        }
        for name, label in labels.items():
            self.fields[name] = forms.MultipleChoiceField(
                label=label,
                choices=self.names,
                initial=list(names) if name == "resting" else [],
                required=name == "resting",
                widget=forms.CheckboxSelectMultiple,
                error_messages=errors,
            )
        self.order_fields(["days", "food", "lodging", "purse", "resting"])

    @property
    def resting(self) -> list[str]:
        ticked = self.values.get("resting", ()) if self.is_bound else self.names
        return [who for who in self.names if who in ticked]


class TreatmentForm(PreviewedForm):
    """This form takes one of the treatments that a patient needs, and becomes a command."""

    improvised = tick("Improvised tools: disadvantage")
    filthy = tick(f"In a dungeon, a swamp or other filth: −{-treating.FILTH_PENALTY}")
    push = tick(f"Push: advantage for {PUSH_IP} IP")
    dice = DiceField("Medicine, d100")
    burn = _d10("The burn, d10")
    pain_dice = DiceField("Pain check, d100")
    pain = _d10("The pain, d10")
    anyway = tick("Do it anyway")

    def __init__(self, data: Data, combat: Combat, who: str, patient: str) -> None:
        super().__init__(data)
        self.combat, self.who, self.patient = combat, who, patient
        self.treatments = treating.treatments(combat[patient])
        self.fields["treatment"] = forms.ChoiceField(
            choices={key: each.name for key, each in self.treatments.items()},
            initial=next(iter(self.treatments), ""),
            widget=forms.RadioSelect({"class": "one-to-a-line"}),
            error_messages={"invalid_choice": "That treatment is no longer needed."},
        )
        self.fields["offers"] = forms.Field(widget=forms.CheckboxSelectMultiple, required=False)
        supplies = {
            "painkiller": ("Against the pain", treating.painkillers(combat[who])),
            "antiseptic": ("Against the filth", treating.antiseptics(combat[who])),
        }
        for name, (label, carried) in supplies.items():
            if choices := {key: f"{p.item.piece} ({p.units})" for key, p in carried.items()}:
                choices = {"": "Nothing"} | choices
                self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    def command(self, combat: Combat) -> Treat:
        typed = self.values
        options = {
            name: typed[name]
            for name in ("improvised", "filthy", "push", "anyway", "painkiller", "antiseptic")
            if typed.get(name)
        }
        key = typed.get("treatment") or self.fields["treatment"].initial
        bare = Treat(who=self.who, patient=self.patient, with_=key, **options)
        _, medicine, pain, _ = treating.prognosis(combat, bare)
        dice = ["dice" if medicine else "burn", *["pain_dice"] * bool(pain), "pain"]
        offered = (each for each in (medicine.offered if medicine else ()) if not each.barred)
        return Treat(
            who=self.who,
            patient=self.patient,
            with_=key,
            using=tuple(each.key for each in offered if each.source in (typed.get("offers") or ())),
            dice=tuple(typed.get(name) for name in dice),
            **options,
        )


class ExposureForm(forms.Form):
    """This form takes a disease that a character has caught, and that has yet to break out."""

    die = _d10("Real d10, for how long")

    def __init__(self, data: Data, book: Rulebook) -> None:
        super().__init__(data)
        diseases = (disease for disease in book.diseases.values() if not disease.retired)
        self.fields["disease"] = forms.ChoiceField(
            choices={each.slug: f"{each.name}: {each.incubation}" for each in diseases},
            widget=forms.RadioSelect({"class": "one-to-a-line"}),
        )
        self.order_fields(["disease"])
