import gzip
import json
import os
import re

import pytest
from django.templatetags.static import static

from eda_site import paths
from eda_site.hosting import static_files

HTMX = "django_htmx/django-htmx.js"


@pytest.fixture
def stylesheet(settings, tmp_path):
    """The only static file of a site that collects as a real one does."""
    settings.DATA_DIR = tmp_path / "data"
    settings.STATIC_ROOT = tmp_path / "data" / "static"
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = {"staticfiles": {"BACKEND": "eda_site.hosting.static_files.Storage"}}
    path = tmp_path / "source" / "site.css"
    path.parent.mkdir()
    path.write_text("p { color: red }")
    return path


def test_a_changed_file_gets_a_new_address_whatever_its_date(stylesheet, settings):
    static_files.collect()
    before = static("site.css")
    stylesheet.write_text("p { color: tan }")
    os.utime(stylesheet, (0, 0))

    static_files.collect()

    assert static("site.css") != before
    assert {path.read_text() for path in settings.STATIC_ROOT.glob("*.css")} == {"p{color:tan}"}


def test_unchanged_files_are_left_in_place_for_other_processes(stylesheet, settings):
    static_files.collect()
    (settings.STATIC_ROOT / "marker").touch()
    static_files.collect()
    assert (settings.STATIC_ROOT / "marker").exists()


def test_names_are_plain_before_collection_and_checked_after_it(stylesheet):
    assert static("site.css") == "/static/site.css"
    static_files.collect()
    with pytest.raises(ValueError, match="Missing"):
        static("mistyped.css")


def test_a_server_sends_them_compressed_and_cached_for_good(host):
    with host.serve() as server:
        names = json.loads((host.data / "eda-static/staticfiles.json").read_text())["paths"]
        hashed = server.fetch(f"/static/{names[HTMX]}", headers={"Accept-Encoding": "gzip"})
        plain = server.fetch(f"/static/{HTMX}")
    assert gzip.decompress(hashed.body) == plain.body
    assert "immutable" in hashed.headers["Cache-Control"]
    assert "max-age=0" in plain.headers["Cache-Control"]


def test_debugging_serves_them_from_the_source(host):
    host.settings["EDA_DEBUG"] = "1"
    with host.serve() as server:
        assert server.fetch(f"/static/{HTMX}").status == 200
    assert not (host.data / "eda-static").exists()


def test_no_script_nests_template_literals_which_the_minifier_cannot_read():
    scripts = {path.name: path.read_text() for path in paths.STATIC.glob("js/*.js")}
    assert [name for name, text in scripts.items() if re.search(r"\$\{[^}]*`", text)] == []
