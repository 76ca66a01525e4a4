"""Pages stay quick as a history gets longer, and as a site fills up."""

from django.apps import apps
from django.db import connection, transaction
from django.urls import NoReverseMatch, reverse
from django.utils import timezone

from characters.models import Character
from eda_site.hosting.backups import SUFFIX, backup_folder
from eda_site.links import new_host_link
from tests.benchmarks.community import PLAYERS, inside, store_drafts, tables_at
from tests.benchmarks.devices import Device, Player, Table
from tests.benchmarks.measuring import Samples
from tests.servers import Host
from tests.web.routes import ROUTES

ROUNDS = 18
SHORT, LONG = 200, 2000
FEW, MANY = 100, 100_000
# Above any id that the first table has.
ID_STEP = 1000


def test_a_long_history(tmp_path, report):
    host = Host(tmp_path)
    tables = ROUNDS // PLAYERS
    seated = tables_at(host, tables, LONG), tables_at(host, tables, SHORT, first=tables)
    with host.serve() as server:
        samples = Samples(server)
        players = [[p for t in each for p in Table(server, **t).players] for each in seated]
        for pair in zip(*players, strict=True):
            for entries, player in zip((LONG, SHORT), pair, strict=True):
                samples.time(("not in memory", entries), player.look, "", "Skills")
                player.buy()
                samples.time(("after a change", entries), player.look, "", "Undo")
                samples.time(("unchanged", entries), player.look, "", "Skills")
    # A character who is not in memory is replayed.
    for state, most in {"unchanged": 2, "after a change": 2, "not in memory": 12}.items():
        short, long = (samples.cpu((state, entries)) for entries in (SHORT, LONG))
        what = f"Sheet page with {LONG:,} history entries / with {SHORT}, {state}"
        report(what, long / short, most, f"{long:.2f} ms / {short:.2f} ms")


def copy_of(field):
    """SQL for a column of the nth copy of a row. Keys change, and keep pointing at each other."""
    column = f'"{field.column}"'
    if not (field.unique or field.is_relation):
        return column
    is_number = "int" in field.db_type(connection)
    return f"{column} + n * {ID_STEP}" if is_number else f"{column} || '-' || n"


def fill(characters):
    """Copy the one table that is there, with its users, sessions and histories, up to so many."""
    copies = -(-characters // PLAYERS) - 1
    counting = f"WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < {copies})"
    models = [
        m for app in ("eda_site", "characters") for m in apps.get_app_config(app).get_models()
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size = -400000")
        for model in models:
            table, fields = model._meta.db_table, model._meta.concrete_fields
            columns = ", ".join(f'"{field.column}"' for field in fields)
            values = ", ".join(map(copy_of, fields))
            cursor.execute(
                f"{counting} INSERT INTO {table} ({columns}) SELECT {values} FROM c, {table}"
            )
    # Or the server would be making the day's backup while it is measured.
    (backup_folder() / f"daily-{timezone.now().date()}{SUFFIX}").touch()
    return Character.objects.count()


def paths_of(**known):
    """Of every route that needs no more than these. A file's name has a dot, and is no page."""
    for name in ROUTES:
        for keywords in ({}, *({key: value} for key, value in known.items())):
            try:
                path = reverse(name, kwargs=keywords)
            except NoReverseMatch:
                continue
            if "." not in path:
                yield name, path


class Site:
    def __init__(self, folder, characters):
        self.host = Host(folder)
        [self._table] = tables_at(self.host, 1, 20)
        assert inside(self.host, fill, characters) >= characters
        [self._draft] = inside(self.host, store_drafts, 1)
        self._host_link = inside(self.host, new_host_link)

    def pages(self, server):
        """Each page by name, with the first of a player, a drafter and the GM who can open it."""
        self.table = Table(server, **self._table)
        self.table.post(self._host_link)
        player, party = self._table["players"][0]["character"], self._table["party"]
        pages = {}
        for device, character in [
            (self.table.players[0], player),
            (Player(server, **self._draft), self._draft["character"]),
            (self.table, player),
            (Device(server), player),
        ]:
            for name, path in paths_of(character_id=character, party_id=party):
                if name not in pages and device.can_open(path):
                    pages[name] = device, path
        return pages


def test_a_full_site(tmp_path, report):
    sites = Site(tmp_path / "few", FEW), Site(tmp_path / "many", MANY)
    with sites[0].host.serve() as small, sites[1].host.serve() as large:
        few, many = Samples(small), Samples(large)
        sides = [(few, sites[0].pages(small)), (many, sites[1].pages(large))]
        names = list(sides[0][1])
        assert {"home", "sheet", "heritage", "party", "party_review", "host"} <= set(names)
        for turn in range(ROUNDS):
            # So that each round reads a character from the database again.
            for site in sites:
                site.table.players[0].step_hp("-+"[turn % 2])
            for name in names:
                for samples, pages in sides[:: 1 if turn % 2 else -1]:
                    device, path = pages[name]
                    samples.time(name, device.open, path)
    ratios = {name: many.cpu(name) / few.cpu(name) for name in names}
    *_, worst = ranked = sorted(names, key=ratios.get)
    what = f"of {len(names)} pages with {MANY:,} characters stored / with {FEW}"
    detail = f"`{worst}`: {many.cpu(worst):.2f} ms / {few.cpu(worst):.2f} ms"
    report(f"The worst {what}", ratios[worst], 1.2, detail)
    report(f"The median {what}", ratios[ranked[len(names) // 2]], 1.2)
