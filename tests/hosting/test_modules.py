"""Scripts and styles are written as many files, and sent as few."""

import re
from collections import Counter

import pytest
from bs4 import BeautifulSoup
from rcssmin import cssmin

from eda_site import paths
from eda_site.hosting.joining import imported_files, joined

DECLARED = re.compile(r"^(?:export )?(?:async )?(?:const|let|function|class) (\w+|\W.*? =)", re.M)
SCRIPTS = sorted(paths.STATIC.glob("js/*.js"))


def test_each_import_is_joined_once_and_before_what_needs_it(tmp_path):
    for name, text in {
        "page": 'import "./a.js";\nexport * from "./b.js";\nimport { s } from "./site.js";\npage',
        "a": 'import { b } from "./b.js";\na',
        "b": "b",
    }.items():
        (tmp_path / f"{name}.js").write_text(text)
    lines = [line for line in joined(tmp_path / "page.js").splitlines() if line]
    assert lines == ["b", "a", 'import { s } from "./site.js";', "page"]


@pytest.mark.parametrize("script", ["site.js", "offline-copy.js"])
def test_joined_modules_declare_no_name_twice(script):
    declared = " ".join(DECLARED.findall(joined(paths.STATIC / "js" / script)))
    names = Counter(re.findall(r"\w+", declared))
    assert names
    assert [name for name, count in names.items() if count > 1] == []


def test_every_import_is_one_that_can_be_joined():
    """A name that is changed on the way in would be unknown in the joined file."""
    plain = re.compile(r'import (\{ \w+(, \w+)* \} from )?"\./[\w-]+\.js";')
    lines = [line for script in SCRIPTS for line in script.read_text("utf-8").splitlines()]
    assert [one for one in lines if one.startswith("import") and not plain.fullmatch(one)] == []


def test_no_page_links_a_file_that_is_sent_only_within_another():
    templates = "".join(path.read_text("utf-8") for path in paths.TEMPLATES.rglob("*.html"))
    linked = set(re.findall(r"{% static .([\w/.-]+)", templates))
    assert "js/site.js" in linked
    assert linked & imported_files(paths.STATIC) == set()


def test_a_server_sends_one_module_and_one_stylesheet_that_import_nothing(host):
    with host.serve() as server:
        page = BeautifulSoup(server.fetch("/").body, "html.parser")
        (module,) = page.select("script")
        script = server.fetch(module["src"])
        styles = server.fetch(page.select_one("link[rel=stylesheet]")["href"])
        copy = server.fetch(
            BeautifulSoup(server.fetch("/offline/").body, "html.parser").select("script")[-1]["src"]
        )

    assert all(part in script.body for part in (b"var htmx=", b"var Idiomorph=", b"eda-outbox"))
    assert not re.search(rb'"\./', script.body + styles.body)
    assert cssmin((paths.STATIC / "css/sheet.css").read_bytes())[:60] in styles.body
    imported = set(re.findall(r'from ?"\./([^"]+)"', copy.body.decode()))
    assert imported == {module["src"].removeprefix("/static/js/")}
    assert "javascript" in script.headers["Content-Type"]
    assert all("immutable" in reply.headers["Cache-Control"] for reply in (script, styles))
