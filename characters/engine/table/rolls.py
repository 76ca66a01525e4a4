"""These actions are the GM's own rolls, which change no character."""

from dataclasses import replace

from characters.engine.combat.checks import RollOptions
from characters.engine.combat.landing import injury_at
from characters.engine.combat.options import attempt_of
from characters.engine.combat.rollables import rollables
from characters.engine.dice import Check, digits, resolve
from characters.engine.play.moves import D100, IllegalMove, Report, Throw, throw
from characters.engine.play.rolls import plain_roll, roll_command
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.clocks import filled_by
from characters.engine.table.fighting import combat_of


def roll(
    title: str, check: Check | None, typed: int | None, d100: D100, *, secret: bool
) -> GmAction:
    """Roll a check or, without one, a plain d100."""
    if check:
        return GmAction(plain_roll(title, check, typed, d100), secret=secret)
    thrown = throw(typed, d100)
    throws = (Throw(title, thrown, thrown, typed is not None),)
    return GmAction(Report("roll", title, digits(thrown), throws), secret=secret)


def filling(
    table: Table, action: GmAction, clock: int | None, danger: int | None = None
) -> GmAction:
    """Let the check that an action rolled fill a clock if it succeeds, or another if it fails."""
    throws = action.report.throws
    filled = filled_by(table, throws[0], clock, danger) if throws else {}
    return replace(action, pieces={**action.pieces, **filled})


def roll_injury(table: Table, d100: D100) -> GmAction:
    injury = injury_at(table.book, thrown := d100())
    throws = (Throw("Injury", thrown, thrown, typed=False),)
    report = Report("roll", "Injury table", injury.name, throws, (injury.text,))
    return GmAction(report, secret=False)


def roll_for_all(table: Table, key: str, asking: RollOptions, d100: D100) -> GmAction:
    """Roll for each character in secret. A fumble gives no point, as that would show."""
    title, passed, lines = "", [], []
    combat = combat_of(table)
    for who, record in table.records.items():
        if (rollable := rollables(record.sheet).get(key)) and not record.is_dead:
            title, name = rollable.title, record.persona.name
            tried = attempt_of(combat, roll_command(combat, who, key, asking))
            assert tried
            thrown = Throw.of(title, resolve(tried.check, d100()), typed=False)
            told = " ".join(
                [f"{thrown.digits} at {thrown.target}. {thrown.verdict}.", *tried.edge_reasons]
            )
            lines.append(f"{name}: {tried.swayed_by[0] if tried.doomed_by else told}")
            passed += [name] if thrown.succeeded and not tried.doomed_by else []
    if not lines:
        raise IllegalMove("Nobody in the party can roll that.")
    upshot = f"Passed: {', '.join(passed)}" if passed else "Nobody passed"
    return GmAction(Report("roll", f"Everyone's {title}", upshot, lines=tuple(lines)))
