"""This updater brings a Marrow character up to date, whose file has choices but no history."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db.models import Q

from characters.engine.changes import Change
from characters.engine.choices import STORY_LENGTH
from characters.engine.night import Night
from characters.marrow.engine.choices import KINDS
from characters.marrow.engine.gauge_changes import GaugeChange
from characters.marrow.engine.sheet import COUNTERS
from characters.marrow.files.dossier import CharacterBundle, bundle_of
from characters.marrow.files.night import MarrowNightReader
from characters.marrow.operations.playing import change_gauge, undo_gauge
from characters.marrow.queries import CHOICES
from characters.models import Action, Character, MarrowCharacter, Update
from characters.operations.acting import Intent, Refusal, acting_on
from characters.operations.updater import STATE, FileDifference, Updater

_TEXTS = ("name", "player", "story")
# A character of another name is the same one only if all of these agree, and a namesake if any.
_TELLING = ("profession", "stats", "talents")


class MarrowUpdater(Updater[CharacterBundle]):
    """This updater replaces each choice, text and gauge that differs."""

    reader = MarrowNightReader
    labels = {
        "name": "Name",
        "player": "Player",
        "story": "Story and notes",
        "level": "Level",
        "stats": "Stats",
        "profession": "Profession",
        "weapons": "Skilled weapons",
        "carried": "Carried weapons",
        "talents": "Talents",
        "abilities": "Abilities",
        "reactions": "Reactive actions",
        "incantations": "Incantations",
    }

    @staticmethod
    def likely(theirs: CharacterBundle) -> Q:
        same_work = Q(marrow__choices__profession=theirs.sheet.profession)
        return Q(name__iexact=theirs.given_name) | same_work

    def is_same_character(self) -> bool:
        if self.character.name.casefold() == self.theirs.given_name.casefold():
            return any(key not in self.new_values for key in _TELLING)
        return self.new_values.keys() <= set(_TEXTS)

    @staticmethod
    def bundle_of(character: Character) -> CharacterBundle:
        return bundle_of(character)

    @staticmethod
    def values_of(bundle: CharacterBundle) -> dict[str, Any]:
        sheet, build = bundle.sheet, bundle.sheet.build
        values: dict[str, Any] = {key: getattr(sheet, key) for key in _TEXTS}
        values |= CHOICES.dump_python(build.choices, mode="json")
        return values | {"stats": {slug: build.stat(slug) for slug in build.rules.stats}}

    @staticmethod
    def save_values(character: Character, values: dict[str, Any]) -> None:
        character.name = values["name"]
        MarrowCharacter.objects.filter(character=character).update(
            player=values["player"],
            story=values["story"],
            choices={key: value for key, value in values.items() if key not in _TEXTS},
        )

    def show(self, key: str, value: Any) -> str:
        build = self.ours.sheet.build
        if key == "stats":
            return ", ".join(f"{build.rules.stats[slug].name} {n}" for slug, n in value.items())
        if key == "carried" and value is None:
            return "the skilled ones"
        if kind := next((kind for kind in KINDS if kind == key), None):
            value = ", ".join(build.name_of(kind, pick) for pick in value)
        return super().show(key, build.rules.levels[value].name if key == "level" else value)

    def differences_in_play(self) -> Iterator[FileDifference]:
        ours, theirs = self.ours.sheet.gauges, self.theirs.sheet.gauges
        moved = [
            Change(f"{gauge.name} now", str(gauge.left), str(theirs[slug].left))
            for slug, gauge in ours.items()
            if gauge.lost != theirs[slug].lost
        ]
        if moved:
            yield FileDifference(STATE, "The state of play, as the file has it", changes=moved)

    def after(self, keys: Collection[str]) -> CharacterBundle:
        counters = (self.theirs if STATE in keys else self.ours).sheet.counters
        return replace(self.ours, sheet=replace(self.ours.sheet, counters=counters))

    def write_play(self, action: Action, intent: Intent, keys: Collection[str]) -> None:
        for slug, gauge in self.theirs.sheet.gauges.items():
            if STATE in keys and gauge.lost != self.ours.sheet.gauges[slug].lost:
                change = GaugeChange("set", gauge.left)
                change_gauge(action.character, intent.step(slug), slug, change)

    @classmethod
    def write_night(cls, update: Update, intent: Intent, night: Night) -> None:
        for slug, amount in night.amounts.items():
            change = GaugeChange("gain" if amount > 0 else "lose", abs(amount))
            change_gauge(update.character, intent.step(f"night {slug}"), slug, change)
        if night.journal:
            with acting_on(update.character, intent.step("notes")) as action:
                ours = bundle_of(action.character)
                story = (
                    MarrowNightReader(ours, ours).after(Night(journal=night.journal)).sheet.story
                )
                if len(story) > STORY_LENGTH:
                    raise Refusal(f"The story and notes hold at most {STORY_LENGTH:,} letters.")
                cls.save_values(action.character, cls.values_of(ours) | {"story": story})
                update.replaced["story"] = ours.sheet.story, story

    @staticmethod
    def undo_play(update: Update, intent: Intent) -> None:
        made = replace(intent, key=update.action.key)
        keys = [made.step(name).key for slug in COUNTERS for name in (slug, f"night {slug}")]
        for action in update.character.actions.filter(key__in=keys).order_by("-pk"):
            # The player may have undone one gauge's change already.
            with suppress(Refusal):
                undo_gauge(update.character, intent, action.key)
