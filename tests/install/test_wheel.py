import re

from bs4 import BeautifulSoup

from tests.printing.reading import fonts_of, pages_of
from tests.servers import ROOT


def test_the_installed_command_knows_its_version(installed):
    assert re.fullmatch(r"eda \d+\.\d+\.\d+\n", installed.run("--version").stdout)


def test_the_installed_site_is_healthy(installed_server):
    assert installed_server.fetch("/healthz").status == 200


def test_the_installed_site_serves_a_styled_page(installed_server):
    page = BeautifulSoup(installed_server.fetch("/new/").text, "html.parser")
    assert page.select("main form")
    styles = [installed_server.fetch(link["href"]) for link in page.select("link[rel=stylesheet]")]
    assert {style.headers.get_content_type() for style in styles} == {"text/css"}
    font = re.search(r"fonts/cinzel[\w.-]+", "".join(style.text for style in styles))[0]
    assert installed_server.fetch(f"/static/{font}").body.startswith(b"wOF2")
    for script in page.select("script[src]"):
        assert installed_server.fetch(script["src"]).status == 200


def test_the_installed_site_serves_a_pdf_in_its_own_fonts(installed_server):
    pdf = installed_server.fetch("/blank-sheet.pdf").body
    front, _ = pages_of(pdf)
    assert "Occult Knowledge" in front
    assert "Cinzel-Bold" in fonts_of(pdf)


def test_the_wheel_carries_every_template_static_file_and_fixture(installed):
    (package,) = installed.folder.glob("venv/lib/*/site-packages/eda_site")
    wanted = [
        path.relative_to(ROOT)
        for folder in ("templates", "static", "fixtures")
        for path in (ROOT / folder).rglob("*.*")
    ]
    assert wanted
    assert [path for path in wanted if not (package / path).exists()] == []
