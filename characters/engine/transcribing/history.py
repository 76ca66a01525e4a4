"""`transcribe` works out the cheapest legal history that gives a typed sheet.

What no history explains becomes a note beside its field, and the character is made all the same.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from characters.engine import entries as history
from characters.engine import scores
from characters.engine.advancement import quote
from characters.engine.build import Build, opening
from characters.engine.choices import Choices
from characters.engine.entries import MOST_POINTS, MOST_XP, Entry
from characters.engine.influences import Influences
from characters.engine.learning import choice_faults
from characters.engine.possessions import possessions
from characters.engine.record import Record
from characters.engine.sheet import derive
from characters.engine.state import HP_LOST, IP_LOST, TEMPORARY_HP, State
from characters.engine.transcribing import creation
from characters.engine.transcribing.checking import score_notes
from characters.engine.transcribing.figures import adjusting, adjustments_to, differing_figures
from characters.engine.transcribing.gear import gear_from
from characters.engine.transcribing.notes import FieldNote
from characters.engine.transcribing.points import points_behind
from characters.engine.transcribing.transcript import Transcript, TranscriptReader
from characters.engine.words import listed
from rules.book import Rulebook
from rules.switches import Switches

_SPENT_ON = {
    "attributes": history.Raise,
    "unlocked skills and styles": history.Unlock,
    "skill and style points": history.Train,
    "talents": history.Learn,
}


@dataclass(frozen=True)
class Transcription:
    """A transcription is the character that a typed sheet comes to, with notes on its fields."""

    record: Record
    notes: tuple[FieldNote, ...]

    @property
    def problems(self) -> list[FieldNote]:
        return [note for note in self.notes if note.rule]

    @property
    def unreadable(self) -> list[FieldNote]:
        return [note for note in self.notes if note.is_unreadable]

    @property
    def fumble_points(self) -> int:
        return self.record.build.fumbles.total()

    @property
    def spending(self) -> dict[str, int]:
        return _spending(self.record.build.entries)


def transcribe(book: Rulebook, switches: Switches, typed: Mapping[str, str]) -> Transcription:
    reader = TranscriptReader(book, typed)
    transcriber = _Transcriber(book, switches, reader.read())
    record = transcriber.record()
    # A field that could not be read has said all that there is to say about it.
    unread = {note.field for note in reader.notes if note.rule and note.field != "talents"}
    later = (note for note in transcriber.notes if note.field not in unread)
    return Transcription(record, tuple(dict.fromkeys((*reader.notes, *later))))


class _Transcriber:
    """It buys on a Build whose XP is not counted, and then writes the awards that pay for it."""

    def __init__(self, book: Rulebook, switches: Switches, paper: Transcript) -> None:
        self.paper, self.gear = paper, gear_from(book, paper.heritage, paper.gear)
        self.notes = list(self.gear.notes)
        heritage = paper.heritage.slug if paper.heritage else ""
        choices = Choices(heritage=heritage, memento=self.gear.memento)
        self.build = self._begun(book, choices, switches)
        # Talents are bought last, for their prerequisites, but their effects count from the first.
        self.grants = [history.Grant(talent=s, choice=c) for s, c in paper.talents.items()]

    def record(self) -> Record:
        paper, usual = self.paper, self.gear.state
        if not paper.persona.name:
            self.notes.append(FieldNote("name", "Give them a name.", "creation"))
        if paper.is_npc:
            self._make_npc()
        else:
            self._make_player_character()
        build = self._paid_for()
        now = usual.after(paper.ailments)
        self.notes += score_notes(build, self._influences(build), derive(build, usual), paper)
        self.notes += differing_figures(build, usual, now, paper.numbers)
        return Record(build, self._with_pools(build, now), paper.persona)

    def _begun(self, book: Rulebook, choices: Choices, switches: Switches) -> Build:
        start = replace(opening(book, choices, switches), npc=self.paper.is_npc)
        return Build(book, choices, switches, [start, *self.gear.entries])

    def _influences(self, build: Build) -> Influences:
        return Influences(build, self.gear.state, possessions(build, self.gear.state))

    def _earned_attributes(self) -> dict[str, int]:
        influences = self._influences(self.build.after(*self.grants))
        return {
            slug: score - sum(part.amount for part in influences.parts(f"attribute:{slug}"))
            for slug, score in self.paper.attributes.items()
        }

    def _make_player_character(self) -> None:
        paper, earned = self.paper, self._earned_attributes()
        choices = creation.choices_behind(self.build, paper, earned)
        self.build = build = self._begun(self.build.book, choices, self.build.options)
        self.notes += creation.lineage_notes(build, paper, earned)
        self.notes += creation.missing_choices(build, paper)
        if free := build.book.talents.get(choices.talent):
            for fault in choice_faults(build, free, choices.talent_choice):
                self.notes.append(FieldNote("talents", f"{free.name}: {fault.message}", fault.rule))
        for slug, score in earned.items():
            if (points := scores.capped(build, score) - scores.uncapped_attribute(build, slug)) > 0:
                self._buy(history.Raise(attribute=slug, points=min(points, MOST_POINTS)))
        for slug in paper.trained:
            if not build.is_trained(slug):
                self._buy(history.Unlock(skill=slug))
        talents = [build.book.talents[slug] for slug in paper.talents if slug != choices.talent]
        whole = build.after(*(grant for grant in self.grants if grant.talent != choices.talent))
        left = self._xp_left(sum(talent.xp for talent in talents))
        for entry in points_behind(whole, self._influences(whole), paper, left).entries():
            self._buy(entry)
        for tier in sorted({talent.tier for talent in talents}):
            # Another talent of the tier may be what meets a prerequisite.
            in_tier = (talent for talent in talents if talent.tier == tier)
            for talent in sorted(in_tier, key=lambda talent: bool(talent.prerequisites)):
                learn = history.Learn(talent=talent.slug, choice=paper.talents[talent.slug])
                self._buy(learn, talent.name)

    def _buy(self, entry: Entry, talent: str = "") -> None:
        judged = quote(self.build, entry)
        self.build.add(judged.entry)
        field = "talents" if talent else f"score-{getattr(entry, 'skill', '')}"
        for fault in judged.reasons:
            # The XP is judged as a whole, and the cap beside the score that passes it.
            if fault.rule not in ("xp", "cap"):
                message = f"{talent}: {fault.message}" if talent else fault.message
                self.notes.append(FieldNote(field, message, fault.rule))

    def _xp_left(self, for_talents: int) -> int | None:
        if (earned := self.paper.numbers.get("xp")) is None:
            return None
        kept = self.paper.numbers.get("unspent", 0)
        return max(earned - kept - self.build.xp_spent - for_talents, 0)

    def _make_npc(self) -> None:
        """An NPC has no free picks, so that without its mark it is still no legal character."""
        paper, earned = self.paper, self._earned_attributes()
        choices = replace(self.build.choices, lineage=paper.lineage.slug if paper.lineage else "")
        self.build = build = self._begun(self.build.book, choices, self.build.options)
        if not paper.lineage and len(earned) < len(build.book.attributes):
            message = "Type all the attributes, or choose a lineage. An empty one is 0."
            self.notes.append(FieldNote("attributes", message))
        for slug, score in earned.items():
            points = score - scores.uncapped_attribute(build, slug)
            if 0 < points <= MOST_POINTS:
                build.add(history.Raise(attribute=slug, points=points, paid=0))
            else:
                self._add(adjusting(f"attribute:{slug}", points))
        self._add(history.Unlock(skill=s, paid=0) for s in paper.trained if not build.is_trained(s))
        self._add(self.grants)
        lines = derive(build, self.gear.state).trainable
        for slug in (slug for slug in paper.scores if slug in lines):
            self._add(adjusting(f"skill:{slug}", paper.scores[slug] - lines[slug].score.value))
        self._add(list(adjustments_to(build, self.gear.state, paper.numbers)))

    def _add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.build.add(entry)

    def _paid_for(self) -> Build:
        build, numbers = self.build, self.paper.numbers
        start, *entries = build.entries
        assert isinstance(start, history.Start)
        needed = max(build.xp_spent + numbers.get("unspent", 0), start.xp)
        earned = numbers.get("xp", min(needed, MOST_XP))
        self.notes += self._xp_notes(earned)
        if earned > start.xp:
            entries.insert(0, history.Award(xp=earned - start.xp))
        if self.paper.copper != start.copper:
            entries.append(history.Coin(copper=self.paper.copper - start.copper))
        start = replace(start, xp=min(earned, start.xp), from_paper=len(entries) + 1)
        return Build(build.book, build.origin, build.options, [start, *entries])

    def _xp_notes(self, earned: int) -> Iterator[FieldNote]:
        spent, numbers = self.build.xp_spent, self.paper.numbers
        if spent > earned:
            parts = listed(f"{xp} for {what}" for what, xp in _spending(self.build.entries).items())
            message = f"{earned} is too little. This sheet takes at least {spent} XP: {parts}."
            yield FieldNote("xp", message, "xp")
        elif "xp" not in numbers and spent:
            yield FieldNote("xp", f"Left empty, this is taken to be {earned}.")
        elif (kept := numbers.get("unspent", earned - spent)) != earned - spent:
            message = f"The sheet says {kept}, and spending {spent} XP leaves {earned - spent}."
            yield FieldNote("unspent", message)

    def _with_pools(self, build: Build, state: State) -> State:
        numbers, vitals = self.paper.numbers, derive(build, state).vitals
        pools = {"hp": (HP_LOST, vitals.max_hp.value), "ip": (IP_LOST, vitals.max_ip.value)}
        differences = {TEMPORARY_HP: numbers.get("temporary_hp", 0)}
        for field, (lost, most) in pools.items():
            typed = numbers.get(field, most)
            differences[lost] = most - (now := max(0, min(typed, most)))
            if now != typed:
                message = f"{typed} is not between 0 and {most}, so it comes in as {now}."
                self.notes.append(FieldNote(field, message))
        return state.after(differences)


def _spending(entries: list[Entry]) -> dict[str, int]:
    spent = {
        what: -sum(history.xp_change(entry) for entry in entries if isinstance(entry, kind))
        for what, kind in _SPENT_ON.items()
    }
    return {what: xp for what, xp in spent.items() if xp}
