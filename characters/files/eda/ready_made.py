"""The ready-made characters are ordinary character files, each named for its heritage."""

from collections.abc import Mapping
from functools import lru_cache

from characters.engine.record import Record
from characters.files.eda.reading import read_character
from eda_site.paths import FIXTURES
from rules.book import Rulebook


@lru_cache(maxsize=4)
def ready_mades(book: Rulebook) -> Mapping[str, Record]:
    """Return them by heritage, in the book's order, without any that the rules do not allow."""
    paths = {path.stem: path for path in FIXTURES.glob("ready-made/*.json")}
    bundles = {
        slug: read_character(paths[slug].read_bytes(), book)
        for slug, heritage in book.heritages.items()
        if slug in paths and not heritage.retired
    }
    return {slug: bundle.record for slug, bundle in bundles.items() if not bundle.problems}
