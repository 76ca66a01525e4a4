"""This module tells the fights, wounds, downtime and clocks of a recap, from the log's codes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from characters.engine.entries import copper_change
from characters.engine.money import format_coin
from characters.engine.recap.happenings import (
    Happenings,
    LoggedMove,
    Sentence,
    full_stop,
    with_counts,
)
from characters.engine.state import DEAD, HP_LOST, State, counter
from characters.engine.table.scene import FIGHT, Clock, Enemy, Fight
from characters.engine.words import counted, listed
from rules.book import Rulebook


@dataclass
class _FightAccount:
    fight: Fight
    # Each as it was last seen, by id.
    enemies: dict[int, Enemy] = field(default_factory=dict)
    # These two are by combatant.
    best_hits: Counter[str] = field(default_factory=Counter)
    hp_lost: Counter[str] = field(default_factory=Counter)

    def add(self, move: LoggedMove) -> None:
        if isinstance(fight := move.after.get(FIGHT), Fight):
            self.fight = fight
        for piece_id, after in move.after.items():
            if isinstance(enemy := after or move.before[piece_id], Enemy) and enemy.side != "party":
                self.enemies[piece_id] = enemy
                # One that the GM takes away unbeaten may never have been in the fight.
                if not (after or enemy.is_defeated or self.fight.is_over):
                    del self.enemies[piece_id]
        if move.character:
            self.hp_lost[move.character] += _harm(move).get(HP_LOST, 0)
        # A hit that lands at once is on its target's line, and one that waits on its attacker's.
        who, damage = move.character or "", move.report.damage
        if blow := move.report.blow:
            who, damage = blow.attacker if move.report.kind == "hit" else who, blow.damage
        self.best_hits[who] = max(self.best_hits[who], damage)


def _harm(move: LoggedMove) -> dict[str, int]:
    """Healing does not unsay a wound, but a late Dodge or Parry does."""
    return {name: n for name, n in move.differences.items() if n > 0 or move.report.answers}


def fights(happened: Happenings) -> Iterator[Sentence]:
    for account in _accounts(_without_overkill(happened)):
        everyone = account.enemies.values()
        unseen = [enemy for enemy in everyone if enemy.secret or enemy.id in happened.hidden]
        told = _outcome(account.fight, [enemy for enemy in everyone if enemy not in unseen])
        hits = Counter({who: n for who, n in account.best_hits.items() if who in happened.records})
        for who, damage in (+hits).most_common(1):
            told += f" {happened.names[who]} struck the hardest blow, for {damage}."
        for who, lost in (+account.hp_lost).most_common(1):
            told += f" {happened.names[who]} took the worst of it, and lost {lost} HP."
        yield Sentence(told)
        if beaten := [enemy for enemy in unseen if enemy.is_defeated]:
            yield Sentence(f"{_kinds(beaten)} fell unseen.", secret=True)


def _without_overkill(happened: Happenings) -> Iterator[LoggedMove]:
    """Yield the standing moves, each taking no more HP than its character had left."""
    lost = dict(happened.hp_lost_before)
    for move in happened.standing_moves:
        if (who := move.character) and (more := move.differences.get(HP_LOST, 0)):
            most, before = _max_hp(happened, who, move), lost[who]
            lost[who] = max(before + more, 0)
            felt = min(lost[who], most) - min(before, most)
            yield replace(move, differences={HP_LOST: felt})
        else:
            yield move


def _max_hp(happened: Happenings, who: str, move: LoggedMove) -> int:
    # HP that was set by hand records no maximum.
    then = (shift.most for shift in move.report.shifts if shift.what in ("hp", "damage"))
    return next(then, 0) or happened.records[who].sheet.vitals.max_hp.value


def _accounts(moves: Iterable[LoggedMove]) -> list[_FightAccount]:
    accounts: list[_FightAccount] = []
    for move in moves:
        is_on = bool(accounts) and not accounts[-1].fight.is_over
        if not is_on and isinstance(fight := move.after.get(FIGHT), Fight):
            accounts.append(_FightAccount(fight))
            is_on = True
        if is_on:
            accounts[-1].add(move)
    return accounts


def _outcome(fight: Fight, enemies: list[Enemy]) -> str:
    beaten = _kinds(enemy for enemy in enemies if enemy.is_defeated)
    left = _kinds(enemy for enemy in enemies if not enemy.is_defeated)
    rounds = counted(fight.round, "round")
    if not fight.is_over:
        told = f"The fight got as far as round {fight.round}"
        told += f", with {beaten} down." if beaten else "."
    elif beaten:
        told = f"The party beat {beaten} in {rounds}"
        told += f", and left {left} standing." if left else "."
    else:
        told = f"The party fought {f'{left} ' if left else ''}for {rounds}"
        told += ", and beat none of them." if len(enemies) > 1 else "."
    return f"{full_stop(fight.name)} {told}" if fight.name else told


def _kinds(enemies: Iterable[Enemy]) -> str:
    """Count enemies that differ only by their number as one kind."""
    by_kind = defaultdict(list)
    for enemy in sorted(enemies, key=lambda enemy: enemy.id):
        by_kind[enemy.group].append(enemy.name)
    counts = {kind if names[1:] else names[0]: len(names) for kind, names in by_kind.items()}
    return with_counts(Counter(counts))


def wounds(happened: Happenings) -> Iterator[Sentence]:
    by_character = defaultdict(list)
    for move in happened.standing_moves:
        if move.character:
            by_character[move.character].append(move)
    for who, moves in by_character.items():
        if told := list(_wounds_of(happened, who, moves)):
            yield Sentence(f"{happened.names[who]} {listed(told)}.")


def _wounds_of(happened: Happenings, who: str, moves: list[LoggedMove]) -> Iterator[str]:
    record = happened.records[who]
    book = record.build.book
    suffered = net = State()
    for move in moves:
        suffered, net = suffered.after(_harm(move)), net.after(move.differences)
    injuries = [book.injuries[slug] for slug in suffered.about("injury") if slug in book.injuries]
    fatal = [injury.slug for injury in injuries if injury.severity == "fatal"]
    if names := [injury.name for injury in injuries if injury.slug not in fatal]:
        yield f"took {'injuries' if names[1:] else 'an injury'} ({listed(names)})"
    if names := [book.diseases[s].name for s in suffered.about("disease") if s in book.diseases]:
        yield f"caught {listed(names)}"
    if names := _cured(moves, book):
        yield f"was cured of {listed(names)}"
    if net[DEAD] > 0 or any(slug in net.about("injury") for slug in fatal):
        epitaph = record.persona.epitaph
        yield f"died (“{epitaph}”)" if epitaph else "died"
        if heir := happened.names.get(happened.heirs.get(who, "")):
            yield f"was succeeded by {heir}"
    elif fatal or _was_revived(net, book):
        yield "came back from death"
    elif _fell(happened, who, moves):
        yield "went down at 0 HP"


def _cured(moves: list[LoggedMove], book: Rulebook) -> list[str]:
    """Return the injuries and diseases that a treatment has ended."""
    names = {counter("injury", s): r.name for s, r in book.injuries.items()}
    names |= {counter("disease", s): r.name for s, r in book.diseases.items()}
    changes = (each for move in moves if move.report.healer for each in move.differences.items())
    return [names[name] for name, amount in changes if amount < 0 and name in names]


def _was_revived(net: State, book: Rulebook) -> bool:
    fatal = (slug for slug, injury in book.injuries.items() if injury.severity == "fatal")
    return net[DEAD] < 0 or any(net[counter("injury", slug)] < 0 for slug in fatal)


def _fell(happened: Happenings, who: str, moves: list[LoggedMove]) -> bool:
    lost, falls = happened.hp_lost_before[who], 0
    for move in moves:
        lost = max(lost + (more := move.differences.get(HP_LOST, 0)), 0)
        if HP_LOST in _harm(move):
            most = _max_hp(happened, who, move)
            falls += (lost >= most) - (lost - more >= most)
    return falls > 0


def downtime(happened: Happenings) -> Iterator[Sentence]:
    rested: Counter[str] = Counter()
    rests = [move for move in happened.standing_moves if move.report.days]
    for move in rests:
        if move.character:
            rested[move.character] += move.report.days
    keys = {move.key for move in rests}
    bills = [each for each in happened.entries if each.key in keys]
    for days in sorted(set(rested.values())):
        names = listed(sorted(happened.names[who] for who in rested if rested[who] == days))
        paid = -sum(copper_change(each.entry) for each in bills if rested[each.character] == days)
        cost = f", which cost {format_coin(paid)}" if paid else ""
        yield Sentence(f"{names} rested for {counted(days, 'day')}{cost}.")


def clocks(happened: Happenings) -> Iterator[Sentence]:
    changes = defaultdict(list)
    for move in happened.moves:
        for piece_id, after in move.after.items():
            if isinstance(after or move.before[piece_id], Clock):
                changes[piece_id].append(move)
    for clock_id, moves in changes.items():
        if told := _clock(clock_id, moves):
            yield Sentence(full_stop(told.text), told.secret or clock_id in happened.hidden)


def _clock(clock_id: int, moves: list[LoggedMove]) -> Sentence | None:
    """Segments are undone in any order, so those that stand are added to where the clock began."""
    first = moves[0].before[clock_id]
    began = filled = first.filled if isinstance(first, Clock) else 0
    clock, is_removed = None, False
    for move in (move for move in moves if not move.undone):
        before, after = move.before[clock_id], move.after[clock_id]
        if isinstance(after, Clock):
            filled += after.filled - (before.filled if isinstance(before, Clock) else 0)
        clock, is_removed = after or before, not after
    if not isinstance(clock, Clock):
        return None
    clock = replace(clock, filled=max(min(filled, clock.segments), 0))
    stands = f"{clock.filled} of {clock.segments}"
    if clock.is_full and clock.filled != began:
        told = "It came to pass" if clock.kind == "danger" else "The party saw it through"
        return Sentence(f"{told}: {clock.name}", clock.secret)
    if is_removed or (first and clock.filled == began):
        return None
    if not first:
        return Sentence(f"A new {clock.kind}: {clock.name}, at {stands}", clock.secret)
    way = "moved on" if clock.filled > began else "fell back"
    return Sentence(f"“{clock.name}” {way} to {stands}", clock.secret)
