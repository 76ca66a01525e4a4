"""Every script and style of the whole site, as a server sends them. No page loads them all."""

import gzip
import json
import re

from eda_site.hosting.joining import imported_files
from tests.servers import ROOT, Host


def test_scripts_and_styles(tmp_path, report):
    ours = {str(path.relative_to(ROOT / "static")) for path in ROOT.glob("static/*/*")}
    templates = "".join(path.read_text() for path in ROOT.glob("templates/**/*.html"))
    linked = set(re.findall(r"{% static '([^']+)'", templates))
    # Those that only the PDF worker reads are not sent.
    for_paper = {name for name in ours - linked if name.startswith("css/print")}
    names = {name for name in (ours | linked) - for_paper if name.endswith((".js", ".css"))}
    assert "css/print-page.css" in names
    # These are weighed within the files that import them.
    names -= imported_files(ROOT / "static")
    host = Host(tmp_path)
    with host.serve() as server:
        paths = json.loads((host.data / "eda-static/staticfiles.json").read_text())["paths"]
        gzipped = {"Accept-Encoding": "gzip"}
        replies = {name: server.fetch(f"/static/{paths[name]}", headers=gzipped) for name in names}
    assert {reply.status for reply in replies.values()} == {200}
    assert b"var htmx=" in gzip.decompress(replies["js/site.js"].body)
    kilobytes = sum(len(reply.body) for reply in replies.values()) / 1000
    report("Scripts and styles with gzip, KB", kilobytes, 70, f"all {len(names)} files")
