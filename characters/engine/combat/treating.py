"""This module plays a treatment: Medicine, surgery, amputation or cauterizing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from characters.engine.ailments import BLEEDING, EXHAUSTION, UNCONSCIOUS, Ailment
from characters.engine.combat import outcomes
from characters.engine.combat.checks import Attempt, RollOptions, attempt, make_check
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Treat
from characters.engine.combat.declarations import rollable_named
from characters.engine.combat.landing import Answer
from characters.engine.combat.resolution import settle
from characters.engine.combat.situations import Situation
from characters.engine.entries import Use
from characters.engine.numbers import Part
from characters.engine.play.afflicting import heal, injure
from characters.engine.play.moves import Blow, IllegalMove, Objection, Throw
from characters.engine.play.resting import CARE_HP
from characters.engine.play.tally import MoveBuilder
from characters.engine.possessions import Possession
from characters.engine.state import CARED_FOR, counter
from rules.actions import Stabilize
from rules.book import Disease, Injury, Item
from rules.effects import CuredBy, Note, Provide

TreatmentKind = Literal["first-aid", "cauterize", "medicine", "surgery", "amputation", "care"]
_NEEDS: dict[TreatmentKind, int] = {
    "first-aid": 0,
    "care": 2,
    "medicine": 2,
    "surgery": 4,
    "amputation": 6,
}
PAIN_DOS, FILTH_PENALTY, DIE = 2, -20, 10
_NAMES: dict[TreatmentKind, str] = {
    "first-aid": "First aid",
    "cauterize": "Cauterizing",
    "medicine": "Medicine",
    "surgery": "Surgery",
    "amputation": "Amputation",
    "care": "Long-term care",
}


@dataclass(frozen=True)
class Treatment:
    """A treatment is one thing that can be done for a patient, and what a success does."""

    kind: TreatmentKind
    promise: str
    ailment: Ailment | None = None
    # The slug of an injury that a success causes.
    leaves: str = ""

    @property
    def key(self) -> str:
        about = self.ailment
        return f"{self.kind}:{about.kind}:{about.rule.slug}" if about else self.kind

    @property
    def name(self) -> str:
        return _NAMES[self.kind] + (f" for {self.ailment.rule.name}" if self.ailment else "")

    @property
    def is_surgical(self) -> bool:
        return self.kind in ("surgery", "amputation")

    @property
    def hurts(self) -> bool:
        return self.is_surgical or self.kind == "cauterize"


class Prognosis(NamedTuple):
    """A prognosis is a treatment with its checks, and what it uses up, before the dice."""

    treatment: Treatment
    medicine: Attempt | None
    pain: Attempt | None
    supplies: list[Possession]


def treatments(patient: Combatant) -> dict[str, Treatment]:
    """Return what can be done for this patient, by key and the most urgent first."""
    return {} if patient.is_dead else {each.key: each for each in _treatments(patient)}


def painkillers(healer: Combatant) -> dict[str, Possession]:
    return {p.id: p for p in healer.profile.gear if p.item.consumable and _against_pain(p.item)}


def antiseptics(healer: Combatant) -> dict[str, Possession]:
    return {p.id: p for p in healer.profile.gear if Provide(what="antiseptic") in p.item.effects}


def prognosis(combat: Combat, command: Treat) -> Prognosis:
    healer, patient = combat[command.who], combat[command.patient]
    if not (treatment := treatments(patient).get(command.with_)):
        raise IllegalMove(f"{patient.public_name} has no need of that treatment now.")
    feels = treatment.hurts and UNCONSCIOUS not in patient.profile.conditions
    is_filthy = treatment.is_surgical and command.filthy
    painkiller = _supply(painkillers(healer), command.painkiller if feels else "")
    antiseptic = _supply(antiseptics(healer), command.antiseptic if is_filthy else "")
    if painkiller and painkiller == antiseptic and painkiller.units < 2:
        raise IllegalMove(f"{painkiller.item.piece}: one cannot be both drunk and poured.")
    return Prognosis(
        treatment,
        _medicine(combat, command, treatment, is_filthy=is_filthy and not antiseptic),
        _pain(combat, patient, painkiller) if feels else None,
        [supply for supply in (painkiller, antiseptic) if supply],
    )


def obstacles(combat: Combat, command: Treat) -> Iterator[IllegalMove]:
    healer = combat[command.who]
    if healer.is_down:
        yield Objection("At 0 HP: unable to act.")
    elif cause := combat.prevents(healer, "actions"):
        yield Objection(f"{cause}: unable to act.")
    if combat.is_fighting(healer.id):
        yield Objection("A fight is on, and has time only for the Medicine action.")


def treat(fight: CombatBuilder, command: Treat) -> None:
    """The dice are the Medicine check's or the burn's, the Pain check's, and the pain's."""
    treatment, medicine, pain, supplies = prognosis(fight.combat, command)
    fight.refuse(obstacles(fight.combat, command))
    fight.actor = command.who
    healer, patient = fight.builder(command.who), fight.builder(command.patient)
    for supply in supplies:
        healer.entries.append(Use(item=supply.id))
        healer.say(f"{supply.item.piece} is used up.")
    works = not medicine or make_check(fight, command.who, medicine).succeeded
    burn = 0 if medicine else _die(fight, patient, "The burn")
    said = len(patient.lines)
    if treatment.hurts:
        _suffer(fight, patient, pain, is_botched=not works)
    if burn:
        patient.say(f"The burn deals {burn} fire damage.")
        settle(fight, Blow(target=command.patient, damage=burn, kind="fire", direct=True), Answer())
    if works:
        _cure(fight, patient, treatment)
    title, upshot = treatment.name, "It works" if works else "It fails"
    if patient is not healer:
        title += f", on {patient.now.public_name}"
        if patient.now.side == "party":
            healer.lines += [f"{patient.now.name}: {line}" for line in patient.lines[said:]]
        received = f"{treatment.name}, by {healer.now.name}"
        fight.close(command.patient, "change", received, upshot, healer=command.who)
    fight.close(command.who, "roll", title, upshot, healer=command.who * (patient is healer))


def _treatments(patient: Combatant) -> Iterator[Treatment]:
    bleeds = patient.count(counter("condition", BLEEDING))
    if bleeds or patient.status == "dying":
        yield Treatment("first-aid", "It stops Bleeding, and steadies the dying.")
    if bleeds:
        yield Treatment("cauterize", f"It always stops Bleeding, for 1d{DIE} fire damage.")
    for ailment in patient.profile.influences.ailments:
        rule = ailment.rule
        cures = {each.treatment: each.leaves for each in rule.effects if isinstance(each, CuredBy)}
        remedy = f" {rule.cure}" if isinstance(rule, Disease) else ""
        for kind, leaves in cures.items():
            ending = ", and the limb is lost." if kind == "amputation" else f".{remedy}"
            yield Treatment(kind, f"{rule.name} ends{ending}", ailment, leaves)
        is_open = isinstance(rule, Injury) and rule.severity == "severe" and not ailment.treated
        if is_open and "surgery" not in cures:
            yield Treatment("surgery", "The wound is closed, and the loss stays.", ailment)
    if not patient.count(CARED_FOR):
        yield Treatment("care", f"Each night of the next rest gives {CARE_HP} HP more.")


def _against_pain(item: Item) -> list[Note]:
    return [e for e in item.lasting if isinstance(e, Note) and "resisting:pain" in e.when]


def _supply(carried: dict[str, Possession], possession: str) -> Possession | None:
    if possession and possession not in carried:
        raise IllegalMove("That is no longer in the healer's pack.")
    return carried.get(possession)


def _medicine(
    combat: Combat, command: Treat, treatment: Treatment, *, is_filthy: bool
) -> Attempt | None:
    if treatment.kind not in _NEEDS:
        return None
    healer, asking = combat[command.who], RollOptions.of(command)
    skill = rollable_named(healer, "skill:medicine")
    parts = (*skill.number.parts, *[Part("filth", FILTH_PENALTY)] * is_filthy)
    skill = replace(skill, number=replace(skill.number, parts=parts), needs=_NEEDS[treatment.kind])
    if treatment.is_surgical and command.improvised:
        asking = replace(asking, lent=(("Improvised tools", "disadvantage"),))
    situation = Situation(combat, healer, "action", combat[command.patient], nature="aid")
    return attempt(situation, skill, asking)


def _pain(combat: Combat, patient: Combatant, painkiller: Possession | None) -> Attempt:
    notes = _against_pain(painkiller.item) if painkiller else []
    edges = tuple((painkiller.item.piece, n.edge) for n in notes if painkiller and n.edge)
    asking = RollOptions(lent=edges, modifier=sum(note.amount for note in notes))
    check = replace(rollable_named(patient, "check:con"), title="Pain check", needs=PAIN_DOS)
    return attempt(Situation(combat, patient, "resisting", nature="pain"), check, asking)


def _die(fight: CombatBuilder, builder: MoveBuilder, label: str) -> int:
    rolled = fight.dice.throw(DIE)
    builder.throws.append(Throw(label, rolled, rolled, fight.dice.was_typed))
    return rolled


def _suffer(
    fight: CombatBuilder, patient: MoveBuilder, check: Attempt | None, *, is_botched: bool
) -> None:
    bears_it = not check or make_check(fight, patient.now.id, check).succeeded
    pain = _die(fight, patient, "The pain") if is_botched or not bears_it else 0
    if bears_it:
        patient.say("The pain is borne." if check else "The unconscious feel no pain.")
    else:
        patient.say(f"The pain takes {pain} IP.")
        patient.change_ip(-pain)
        if not patient.ip:
            patient.set_condition(UNCONSCIOUS, 1, "the pain is too much")
    if is_botched:
        patient.say(f"Shock deals {pain} damage.")
        settle(fight, Blow(target=patient.now.id, damage=pain, direct=True), Answer())
        patient.set_condition(EXHAUSTION, patient.level_of(EXHAUSTION) + 1, "shock")


def _cure(fight: CombatBuilder, patient: MoveBuilder, treatment: Treatment) -> None:
    ailment, who = treatment.ailment, patient.now.id
    if treatment.kind == "care":
        patient.set(CARED_FOR, 1)
        patient.say(treatment.promise)
    elif not ailment:
        patient.set_condition(BLEEDING, 0)
        if treatment.kind == "first-aid":
            outcomes.apply(fight, Stabilize(), who, "", who)
    elif not isinstance(rule := ailment.rule, Injury):
        patient.set(counter("disease", rule.slug), 0)
        patient.say(f"{rule.name} is cured.")
    elif any(isinstance(effect, CuredBy) for effect in rule.effects):
        heal(patient, rule, leaving=ailment.level - 1)
    else:
        patient.add(counter("treated", rule.slug), 1)
        patient.say(treatment.promise)
    if treatment.leaves:
        injure(patient, patient.book.injuries[treatment.leaves])
