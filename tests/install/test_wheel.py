import re

from tests.servers import ROOT


def test_the_installed_command_knows_its_version(installed):
    assert re.fullmatch(r"eda \d+\.\d+\.\d+\n", installed.run("--version").stdout)


def test_the_installed_site_is_healthy(installed_server):
    assert installed_server.fetch("/healthz").status == 200


def test_the_wheel_carries_every_template_static_file_and_fixture(installed):
    (package,) = installed.folder.glob("venv/lib/*/site-packages/eda_site")
    wanted = [
        path.relative_to(ROOT)
        for folder in ("templates", "static", "fixtures")
        for path in (ROOT / folder).rglob("*.*")
    ]
    assert wanted
    assert [path for path in wanted if not (package / path).exists()] == []
