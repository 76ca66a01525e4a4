"""Loading brings the tables up to date with the fixtures, or changes nothing."""

import shutil

import pytest
from django.core.management import call_command

from eda_site.paths import FIXTURES
from rules import models
from rules.book import BOOK
from rules.loading import KINDS, BadRules, current_rulebook, load_book, read_fixtures, rulebook_at
from tests.rules.editing import edit, rewrite

pytestmark = [pytest.mark.slow, pytest.mark.django_db]


@pytest.fixture(autouse=True)
def empty_tables():
    models.Pack.objects.all().delete()
    rulebook_at.cache_clear()
    yield
    rulebook_at.cache_clear()


@pytest.fixture
def folder(tmp_path):
    """A copy of the fixtures, already loaded."""
    copy = shutil.copytree(FIXTURES, tmp_path / "fixtures")
    load_book(copy)
    return copy


def contents(rulebook):
    return {kind.plural: list(getattr(rulebook, kind.plural).values()) for kind in KINDS}


def tables():
    every_table = [models.Pack, *(kind.table for kind in KINDS)]
    return [list(table.objects.values()) for table in every_table]


def revision():
    return models.Pack.objects.get(slug=BOOK).revision


def test_the_tables_give_back_the_fixtures_in_order():
    assert load_book() is True
    assert models.Item.objects.count() == 129
    assert contents(current_rulebook()) == contents(read_fixtures())


def test_loading_again_takes_one_query_and_changes_nothing(folder, django_assert_num_queries):
    before = tables()
    with django_assert_num_queries(1):
        assert load_book(folder) is False
    assert tables() == before


def test_an_unchanged_book_takes_one_query_to_read(folder, django_assert_num_queries):
    first = current_rulebook()
    with django_assert_num_queries(1):
        assert current_rulebook() is first


def test_a_new_name_and_price_update_the_same_row(folder):
    row, old_revision = models.Item.objects.get(slug="dagger"), revision()
    assert current_rulebook().items["dagger"].price == 1500
    edit(folder, "items", "dagger", name="Dirk", price=1700)

    assert load_book(folder) is True

    row.refresh_from_db()
    assert (row.name, row.price) == ("Dirk", 1700)
    assert models.Item.objects.count() == 129
    assert revision() != old_revision
    assert current_rulebook().items["dagger"].price == 1700


def test_a_new_order_is_kept(folder):
    rewrite(folder, "lineages", lambda rows: rows[::-1])
    load_book(folder)
    assert list(current_rulebook().lineages) == list("fedcba")


def test_a_rule_that_leaves_the_fixtures_is_retired_until_it_returns(folder):
    row = models.Item.objects.get(slug="pike")
    rewrite(folder, "items", lambda rows: [r for r in rows if r["fields"]["slug"] != "pike"])

    load_book(folder)
    items = current_rulebook().items
    assert [item.slug for item in items.values() if item.retired] == ["pike"]
    assert items["pike"].damage == 8

    load_book()
    row.refresh_from_db()
    assert not row.retired


def test_going_back_to_earlier_fixtures_keeps_a_rule_added_since(folder):
    assert "rapier" not in current_rulebook().items
    rapier = {"slug": "rapier", "name": "Rapier", "kind": "weapon"}
    rewrite(folder, "items", lambda rows: [*rows, {"model": "rules.item", "fields": rapier}])
    load_book(folder)

    load_book()

    assert current_rulebook().items["rapier"].retired


@pytest.mark.parametrize(
    ("plural", "slug", "fields", "cause"),
    [
        ("items", "pike", {"effects": [{"do": "explode"}]}, "explode"),
        ("items", "pike", {"dammage": 9}, "dammage"),
        ("items", "pike", {"effects": [{"do": "lift-lowest-skills", "by": 2}]}, ".by"),
        ("items", "pike", {"effects": [{"do": "add", "targets": ["luck"], "amount": 1}]}, '"luck"'),
        ("items", "pike", {"price": -1}, "price"),
        ("items", "pike", {"styles": ["jousting"]}, 'no style "jousting"'),
        ("items", "pike", {"slug": "pike!"}, "is not a slug"),
        ("items", "pike", {"pack": "ours"}, "pack"),
        ("talents", "berserk", {"tags": ["pirate"]}, 'no talent list "pirate"'),
        ("heritages", "noble", {"skills": ["history", "fencing"]}, 'no skill "fencing"'),
        ("lineages", "a", {"attributes": {"str": 70}}, "gives each of"),
        ("styles", "finesse", {"attribute": "luck"}, 'no attribute "luck"'),
        ("diseases", "gut-rot", {"effects": [{"do": "inflict", "condition": "ill"}]}, '"ill"'),
    ],
)
def test_a_faulty_rule_is_named_and_nothing_is_loaded(folder, plural, slug, fields, cause):
    before = tables()
    edit(folder, "attributes", "str", name="Might")
    edit(folder, plural, slug, **fields)

    with pytest.raises(BadRules, match=rf"^{plural}\.yaml, {slug}") as refusal:
        load_book(folder)

    assert cause in str(refusal.value)
    assert tables() == before


def test_a_doubled_slug_is_refused(folder):
    before = tables()
    edit(folder, "spells", "witch-wall", slug="blight")
    with pytest.raises(BadRules, match=r"spells\.yaml, blight: the slug is used twice"):
        load_book(folder)
    assert tables() == before


def test_a_style_cannot_share_a_slug_with_a_skill(folder):
    edit(folder, "skills", "riding", slug="finesse")
    with pytest.raises(BadRules, match=r"styles\.yaml, finesse: a skill and a style have the same"):
        load_book(folder)


@pytest.mark.parametrize("text", ["", "- [", "slug: blight", "- model: rules.spell"])
def test_a_file_that_is_no_fixture_is_named(folder, text):
    (folder / "spells.yaml").write_text(text)
    with pytest.raises(BadRules, match=r"spells\.yaml is not a Django fixture"):
        load_book(folder)


def test_a_missing_file_is_named(folder):
    (folder / "spells.yaml").unlink()
    with pytest.raises(BadRules, match=r"spells\.yaml"):
        load_book(folder)


def test_loaddata_fills_the_tables_and_can_be_repeated():
    for _ in range(2):
        call_command("loaddata", *FIXTURES.glob("*.yaml"), verbosity=0)
    assert models.Item.objects.count() == 129
    assert contents(current_rulebook()) == contents(read_fixtures())
