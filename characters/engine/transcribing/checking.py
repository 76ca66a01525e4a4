"""This module holds the scores of a worked-out sheet against those that were typed."""

from collections.abc import Iterator

from characters.engine.build import Build
from characters.engine.influences import Influences
from characters.engine.lines import SkillLine
from characters.engine.sheet import Sheet
from characters.engine.transcribing.notes import FieldNote
from characters.engine.transcribing.points import MOST_FUMBLES
from characters.engine.transcribing.transcript import Transcript
from characters.engine.words import counted, listed, signed

# More fumble points than this in one skill are more likely a slip on the page than at the table.
_LIKELY_FUMBLES = 10


def score_notes(
    build: Build, influences: Influences, sheet: Sheet, paper: Transcript
) -> Iterator[FieldNote]:
    for slug, typed in paper.attributes.items():
        if (score := sheet.attributes[slug].score.value) != typed:
            cause = f"{build.lineage.name} begins higher" if build.lineage else "it is too low"
            yield _impossible(build, f"attribute-{slug}", typed, score, cause)
    for slug, typed in paper.scores.items():
        if not (line := sheet.trainable.get(slug)):
            continue
        if line.score.value != typed:
            yield _impossible(build, f"score-{slug}", typed, line.score.value, _floor(build, line))
        elif not paper.is_npc:
            yield from _doubts(influences, line)


def _impossible(build: Build, field: str, typed: int, nearest: int, why_low: str) -> FieldNote:
    if typed < nearest:
        message = f"{typed} cannot be: {why_low}. The nearest is {nearest}."
        return FieldNote(field, message, "creation", is_left_out=True)
    is_capped = (
        build.score_cap is not None and build.fumbles[field.partition("-")[2]] < MOST_FUMBLES
    )
    cause = f"the cap is {build.score_cap}" if is_capped else "it takes too many fumbles"
    message = f"{typed} cannot be: {cause}. The nearest is {nearest}."
    return FieldNote(field, message, "cap", is_left_out=True)


def _floor(build: Build, line: SkillLine) -> str:
    attribute = line.skill.attribute.upper()
    if build.heritage and line.skill.slug in build.heritage.skills:
        return f"every {build.heritage.name} is trained in it, so it begins at {attribute}"
    if line.trained:
        return f"trained, it begins at {attribute}"
    return f"untrained, it begins at half of {attribute}"


def _doubts(influences: Influences, line: SkillLine) -> Iterator[FieldNote]:
    field = f"score-{line.skill.slug}"
    parts = influences.parts(f"skill:{line.skill.slug}", "skills")
    if parts and (points := line.bought + line.fumbles):
        counts = listed(f"{signed(part.amount)} from {part.label}" for part in parts)
        yield FieldNote(field, f"This counts {counts}, so it has {counted(points, 'point')}.")
    if line.fumbles > _LIKELY_FUMBLES:
        advice = "Check the XP earned." if line.trained else "Tick it if it is trained."
        yield FieldNote(field, f"This takes {line.fumbles} points from fumbles. {advice}")
