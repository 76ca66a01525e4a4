"""These queries weigh purchases for a character, and cache the answers by revision."""

from characters.caching import RecentValues
from characters.engine.record import Record
from characters.engine.worth.purchases import Purchases
from characters.engine.worth.spending import Recommendation, recommend
from characters.engine.worth.tactics import Figure
from characters.engine.worth.weighing import Worth, fight_figures, worth_of
from characters.models import Character
from rules.book import Creature

_figures: RecentValues[tuple[Figure, ...]] = RecentValues(500)
_recommendations: RecentValues[Recommendation] = RecentValues(100)


def worth_for(character: Character, record: Record, purchases: Purchases, enemy: Creature) -> Worth:
    def figures(bought: Purchases) -> tuple[Figure, ...]:
        key = character.pk, character.revision, record.build.book, enemy, bought
        return _figures.get(key) or _figures.put(key, fight_figures(record, bought, enemy))

    return worth_of(record.build, purchases, figures(()), figures(purchases))


def recommendation_for(
    character: Character, record: Record, aim: str, enemy: Creature, xp: int, copper: int
) -> Recommendation:
    key = character.pk, character.revision, record.build.book, enemy, aim, xp, copper
    found = _recommendations.get(key)
    return found or _recommendations.put(key, recommend(record, aim, enemy, xp, copper))
