"""The site's JavaScript modules are served so that a browser loads each once, and all at once."""

import re

from bs4 import BeautifulSoup


def test_a_page_names_every_module_that_is_imported_by_its_hashed_address(host):
    with host.serve() as server:
        page = BeautifulSoup(server.fetch("/").body, "html.parser")
        named = [script["src"] for script in page.select("script[type=module]")]
        replies = [server.fetch(address) for address in named]
    source = "\n".join(reply.body.decode() for reply in replies)
    imported = re.findall(r'(?:import|from) ?"\./([^"]+)"', source)

    assert imported
    assert {f"/static/js/{name}" for name in imported} <= set(named)
    assert all("javascript" in reply.headers["Content-Type"] for reply in replies)
    assert all("immutable" in reply.headers["Cache-Control"] for reply in replies)
