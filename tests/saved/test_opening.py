"""What each release stored opens whole. A later version may add keys, but lose or change none."""

import gzip
import json
import re
from pathlib import Path
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest

from characters.files.eda.homebrew import read_pack, write_pack
from characters.files.importing import candidates_in
from characters.games import GAMES, read_any
from tests.cast import BOOK
from tests.hosting.hosts import python, succeed
from tests.saved.filling import NAME, PASSWORD, standing

RELEASES = sorted(site.parent for site in Path(__file__).parent.glob("*/site.json"))
HELD = """
import json
from tests.saved import filling
print(json.dumps({key: getattr(filling, key)() for key in ("rows", "files", "homebrew")}))
"""


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def saved(request):
    return request.param


def cut_to(now, then):
    """`now` without the keys that `then` did not have."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_to(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return now


def assert_keeps(now, then):
    assert cut_to(now, then) == then


def written_again(dossier):
    return json.loads(GAMES[dossier.game].write(dossier))


def assert_holds_all(host, saved):
    then, now = json.loads((saved / "site.json").read_text()), json.loads(python(host, HELD))
    assert_keeps(now["rows"], then["rows"])
    assert_keeps(now["homebrew"], then.get("homebrew", {}))
    for character, file in then["files"].items():
        assert_keeps(now["files"][character], file)
    return then


def send(server, path, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', server.fetch(path).text)[1]
    return server.fetch(path, urlencode({"csrfmiddlewaretoken": token, **fields}).encode())


def test_there_is_a_release_with_something_in_every_table():
    rows = json.loads((RELEASES[-1] / "site.json").read_text())["rows"]
    assert [table for table, count in rows.items() if not count] == []


def test_a_backup_is_restored_whole_and_its_link_signs_in(host, saved):
    succeed(host.run("restore", saved / "site.sqlite3.gz"))
    then = assert_holds_all(host, saved)
    with host.serve() as server:
        send(server, then["link"])
        # A draft's sheet leads on to its steps.
        assert {server.fetch(page).status for page in then["pages"]} == {200, 302}
        assert "Sedge" in server.fetch("/").text


def test_a_database_is_taken_up_where_it_lies_and_its_password_signs_in(new_host, saved):
    host = new_host("sqlite")
    host.data.mkdir()
    database = gzip.decompress((saved / "site.sqlite3.gz").read_bytes())
    (host.data / "eda.sqlite3").write_bytes(database)
    assert_holds_all(host, saved)
    with host.serve() as server:
        send(server, "/sign-in/", name=NAME, password=PASSWORD)
        assert "Sedge" in server.fetch("/").text


@pytest.mark.parametrize("game", ["eda", "marrow"])
@pytest.mark.parametrize("suffix", ["json", "pdf"])
def test_a_character_comes_back_from_its_file_and_its_pdf(saved, game, suffix):
    dossier = read_any((saved / f"{game}.{suffix}").read_bytes(), BOOK)
    assert_keeps(written_again(dossier), json.loads((saved / f"{game}.json").read_text()))


def test_everyone_comes_back_from_an_archive(saved):
    path = saved / "everyone.zip"
    findings = candidates_in(path.name, path.read_bytes(), lambda data: read_any(data, BOOK))
    with ZipFile(path) as archive:
        for finding, name in zip(findings, archive.namelist(), strict=True):
            assert_keeps(written_again(finding.dossier), json.loads(archive.read(name)))


def test_a_pack_is_read_whole(saved):
    data = (saved / "pack.json").read_bytes()
    assert_keeps(json.loads(write_pack(read_pack(data, BOOK))), json.loads(data))


@pytest.mark.parametrize("saved", RELEASES[1:], ids=lambda folder: folder.name)
def test_a_fight_file_ends_as_it_did(saved):
    then = json.loads((saved / "site.json").read_text())["fight"]
    assert standing((saved / "fight.json").read_bytes()) == then
