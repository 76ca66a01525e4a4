"""These queries say what deleting a party takes, for the warning and for the deletion alike."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from characters.engine.fingerprints import fingerprint
from characters.engine.money import format_coin
from characters.engine.table.scene import Clock, Enemy, EnemyTemplate
from characters.engine.words import counted, listed
from characters.models import Character, Party, Verdict
from characters.queries.awards import count_awards
from characters.queries.parties import is_only_gm, switches_of
from characters.queries.stash import stash_of
from characters.queries.table import scene_of
from eda_site.models import User
from rules.homebrew import Pack
from rules.packs import pack_revision_of

_NAMES_SHOWN = 8


@dataclass(frozen=True)
class PartyContents:
    """This is all that exists only as part of one party, whether or not that is in the bin."""

    party: Party

    @cached_property
    def pack(self) -> Pack:
        return pack_revision_of(self.party.pk).pack

    @property
    def has_rules(self) -> bool:
        """Say whether the party has anything that a pack file would keep."""
        return self.pack != Pack() or bool(switches_of(self.party).house_rules())

    @property
    def stand_ins(self) -> QuerySet[User]:
        """Return a sample's made-up players, whose characters go with them."""
        return User.objects.filter(seats__party=self.party, is_stand_in=True)

    @property
    def verdicts(self) -> QuerySet[Verdict]:
        # A character waits for one party at most, and until then its verdicts are that party's.
        waiting = self.party.reservations.filter(lapsed=False).values("character")
        present = Verdict.objects.filter(character__party=self.party)
        return present | Verdict.objects.filter(character__in=waiting)

    @cached_property
    def losses(self) -> dict[str, str]:
        """Describe each kind of thing that the party has, under a heading."""
        party, scene = self.party, scene_of(self.party.pk)
        samples = Character.objects.filter(owner__in=self.stand_ins).order_by("name")
        table = [
            *(["The fight"] if scene.fight or scene.ended else []),
            *(enemy.name for enemy in scene.all(Enemy)),
        ]
        stash = stash_of(party)
        purse = [format_coin(stash.copper)] if stash.copper else []
        described = {
            "Homebrew": _some([rule.name for rule in self.pack.homebrew.rules]),
            "Hidden from the book": _count(len(self.pack.hidden), "rule"),
            "House rules": "; ".join(switches_of(party).house_rules()),
            "Private notes": _count(party.notes.exclude(text="").count(), "note"),
            "Sessions": _count(party.game_sessions.count(), "recap"),
            "Review": _count(self.verdicts.count(), "verdict"),
            "List of awards": _count(count_awards(party), "award"),
            "The stash": _some([*purse, *(stack.told(stash.book) for stack in stash.stacks)]),
            "The stash's history": _count(party.stash_transfers.count(), "line"),
            "Encounters": _some(
                [encounter.name for encounter in party.encounters.order_by("name")]
            ),
            "On the table": _some(table),
            "Clocks": _some([clock.name for clock in scene.all(Clock)]),
            "Kept enemies": _some([kept.name for kept in scene.all(EnemyTemplate)]),
            "The GMs' log": _count(party.log.filter(character=None).count(), "line"),
            "Sample characters": _some([str(character) for character in samples]),
            "List of members": _some([member.name for member in party.members.all()]),
            "Invite link": "It stops working" if party.invite else "",
        }
        return {heading: text for heading, text in described.items() if text}

    @property
    def mark(self) -> str:
        """Return a fingerprint of the warning, so that a form can say which its sender read."""
        return fingerprint(self.party.pk, self.losses, pack_revision_of(self.party.pk).revision)


def parties_ending_with(user: User) -> list[PartyContents]:
    """Return the parties that nobody else runs, which are deleted with this user's account."""
    seats = user.seats.select_related("party").order_by("party")
    return [PartyContents(seat.party) for seat in seats if is_only_gm(seat)]


def _count(number: int, noun: str) -> str:
    return counted(number, noun) if number else ""


def _some(names: list[str]) -> str:
    if len(names) > _NAMES_SHOWN:
        names = [*names[: _NAMES_SHOWN - 1], f"{len(names) - _NAMES_SHOWN + 1} more"]
    return listed(names)
