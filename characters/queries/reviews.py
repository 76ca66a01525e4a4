"""Where each of a party's sheets stands with its GM."""

from dataclasses import dataclass
from functools import cached_property

from characters.engine import review
from characters.engine.record import Record
from characters.models import Character, Party, Verdict
from characters.queries.parties import switches_of
from characters.queries.vouching import vouched_places
from rules.switches import Switches


@dataclass(frozen=True)
class Review:
    character: Character
    record: Record
    rules: Switches
    vouched: set[int]
    # Oldest first.
    verdicts: list[Verdict]

    @property
    def verdict(self) -> Verdict | None:
        return self.verdicts[-1] if self.verdicts else None

    @property
    def has_changed(self) -> bool:
        """Since the verdict, by the player's hand: the GM's own awards need no second look."""
        later = range(self.verdict.entries, len(self.record.build.entries)) if self.verdict else ()
        return not self.vouched.issuperset(later)

    @property
    def is_settled(self) -> bool:
        return bool(self.verdict and self.verdict.approved) and not self.has_changed

    @property
    def status(self) -> str:
        if not self.verdict:
            return "Not yet reviewed"
        return f"{self.verdict}, and changed since" if self.has_changed else str(self.verdict)

    @cached_property
    def findings(self) -> dict[str, list[str]]:
        """What the last approval did not cover."""
        first = max((v.entries for v in self.verdicts if v.approved), default=0)
        return review.findings(self.record, self.rules, self.vouched, first)

    @cached_property
    def since(self) -> review.Since | None:
        if self.verdict and self.verdict.entries < len(self.record.build.entries):
            return review.since(self.record, self.verdict.entries)
        return None


def reviews_of(party: Party, roster: dict[Character, Record]) -> list[Review]:
    rules, vouched = switches_of(party), vouched_places(party)
    verdicts = list(Verdict.objects.filter(character__party=party).order_by("pk"))
    return [
        Review(c, record, rules, vouched[c.pk], [v for v in verdicts if v.character_id == c.pk])
        for c, record in roster.items()
    ]


def sent_back(party: Party) -> set[str]:
    """The characters whose last verdict is no approval."""
    verdicts = Verdict.objects.filter(character__party=party).order_by("pk")
    last = dict(verdicts.values_list("character", "approved"))
    return {character for character, approved in last.items() if not approved}


def verdict_on(character: Character) -> Verdict | None:
    return Verdict.objects.filter(character=character).last() if character.party_id else None
