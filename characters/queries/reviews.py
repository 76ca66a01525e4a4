"""These queries say where each of a party's sheets stands with its GMs."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from pydantic import TypeAdapter

from characters.engine import review
from characters.engine.record import Record
from characters.engine.verdicts import Snapshot, snapshot_of
from characters.models import Character, Party, Verdict
from characters.queries.keepsakes import portrait_revisions
from characters.queries.parties import switches_of
from characters.queries.records import record_of
from characters.queries.stash import stash_sources
from characters.queries.vouching import checked_places, gift_places, places_by_party
from rules.switches import Switches

SNAPSHOT = TypeAdapter(Snapshot)


@dataclass(frozen=True)
class Review:
    """A review is one character's verdicts, with all that they do not cover."""

    character: Character
    record: Record
    rules: Switches
    vouched: set[int]
    # Oldest first.
    verdicts: list[Verdict]
    checked: set[int] = field(default_factory=set)
    # The revision of the portrait, if there is one.
    portrait: str = ""
    # The places of what went through the stash, with the other players who had put it in.
    stashed: dict[int, str] = field(default_factory=dict)
    # The places of what other characters gave it.
    gifts: set[int] = field(default_factory=set)

    @property
    def verdict(self) -> Verdict | None:
        return self.verdicts[-1] if self.verdicts else None

    @cached_property
    def snapshot(self) -> Snapshot:
        return snapshot_of(self.record, self.portrait)

    @cached_property
    def judged(self) -> Snapshot:
        """Return the sheet as the GM last judged it, or as it is if they never have."""
        if not self.verdict:
            return self.snapshot
        if self.verdict.snapshot:
            return SNAPSHOT.validate_python(self.verdict.snapshot)
        # A verdict without a snapshot speaks only of the history.
        return snapshot_of(review.as_of(self.record, self.verdict.entries), self.portrait)

    @property
    def has_changed(self) -> bool:
        """Say whether the player changed it after the verdict. The GM's awards do not count."""
        later = range(self.verdict.entries, len(self.record.build.entries)) if self.verdict else ()
        is_unseen = not self.vouched.issuperset(later) or any(map(self.stashed.get, later))
        is_unseen |= not self.gifts.isdisjoint(later)
        return is_unseen or bool(self.snapshot.edits_since(self.judged))

    @property
    def has_new_faults(self) -> bool:
        """Say whether it breaks a rule that it did not at the verdict, whoever caused that."""
        return any(map(self.judged.lacks, self.record.sheet.faults))

    @property
    def is_settled(self) -> bool:
        is_approved = bool(self.verdict and self.verdict.approved)
        return is_approved and not self.has_changed and not self.has_new_faults

    @property
    def status(self) -> str:
        if not self.verdict:
            return "Not yet reviewed"
        if self.verdict.approved and self.has_new_faults:
            return "Needs another look"
        return f"{self.verdict}, and changed since" if self.has_changed else str(self.verdict)

    @cached_property
    def findings(self) -> dict[str, list[str]]:
        """Return what the last approval did not cover."""
        first = max((v.entries for v in self.verdicts if v.approved), default=0)
        return review.findings(
            self.record, self.rules, self.vouched, first, self.checked, self.stashed, self.gifts
        )

    @cached_property
    def since(self) -> review.ChangesSince | None:
        edits = self.snapshot.edits_since(self.judged)
        if not self.verdict or not (edits or self.verdict.entries < len(self.record.build.entries)):
            return None
        since = review.since(self.record, self.verdict.entries)
        return replace(since, lines=[*edits, *since.lines])


def reviews_of(party: Party, roster: dict[Character, Record]) -> list[Review]:
    rules, by_party, checked = switches_of(party), places_by_party(party), checked_places(party)
    verdicts = list(Verdict.objects.filter(character__in=list(roster)).order_by("pk"))
    portraits, stashed, gifts = portrait_revisions(roster), stash_sources(party), gift_places(party)
    return [
        Review(
            character,
            record,
            rules,
            by_party[character.pk],
            [verdict for verdict in verdicts if verdict.character_id == character.pk],
            checked[character.pk],
            portraits.get(character.pk, ""),
            stashed[character.pk],
            review.receipts_among(record.build, gifts[character.pk]),
        )
        for character, record in roster.items()
    ]


def review_of(character: Character) -> Review | None:
    """Return its review, if a GM of its party has given a verdict."""
    if not (character.party and verdict_on(character)):
        return None
    return reviews_of(character.party, {character: record_of(character)})[0]


def last_verdicts(party: Party) -> dict[str, bool]:
    """Return whether the last verdict is an approval, by the id of each character who has one."""
    verdicts = Verdict.objects.filter(character__party=party).order_by("pk")
    return dict(verdicts.values_list("character", "approved"))


def sent_back(party: Party) -> set[str]:
    return {character for character, approved in last_verdicts(party).items() if not approved}


def verdict_on(character: Character) -> Verdict | None:
    return Verdict.objects.filter(character=character).last() if character.party_id else None
