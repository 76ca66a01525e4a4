"""Characters, files and bookmarks name rules by slug. slugs.txt lists each that was ever given."""

from pathlib import Path

import yaml

from eda_site.paths import FIXTURES
from rules.loading import KINDS
from rules.reference import prose
from tests.cast import BOOK

GIVEN = set((Path(__file__).parent / "slugs.txt").read_text().split())


def marrow_slugs():
    for path in (FIXTURES / "marrow").glob("*.yaml"):
        rows = yaml.safe_load(path.read_bytes())
        if isinstance(rows, list):
            yield from (f"marrow/{path.stem}/{row['slug']}/" for row in rows)


def slugs():
    return {
        *(f"{kind.plural}/{slug}/" for kind in KINDS for slug in getattr(BOOK, kind.plural)),
        *prose.topics(),
        *(ruling.path for ruling in prose.rulings().values()),
        *marrow_slugs(),
    }


def test_no_slug_ever_disappears():
    gone = sorted(GIVEN - slugs())
    assert not gone, f"Put these back, and rename or retire them instead: {gone}"


def test_every_slug_is_on_the_list():
    new = "\n".join(sorted(slugs() - GIVEN))
    assert not new, f"Add these lines to tests/rules/slugs.txt:\n{new}"
