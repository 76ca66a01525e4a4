"""Every script and style of the whole site, as a server sends them. No page loads them all."""

import json
import re

from tests.servers import ROOT, Host


def test_scripts_and_styles(tmp_path, report):
    ours = {str(path.relative_to(ROOT / "static")) for path in ROOT.glob("static/*/*")}
    templates = "".join(path.read_text() for path in ROOT.glob("templates/**/*.html"))
    linked = set(re.findall(r"{% static '([^']+)'", templates))
    # Those for paper are read by the PDF worker.
    names = {n for n in ours | linked if n.endswith((".js", ".css")) and "css/print" not in n}
    assert any("htmx" in name for name in names)
    host = Host(tmp_path)
    with host.serve() as server:
        paths = json.loads((host.data / "eda-static/staticfiles.json").read_text())["paths"]
        gzipped = {"Accept-Encoding": "gzip"}
        replies = [server.fetch(f"/static/{paths[name]}", headers=gzipped) for name in names]
    assert {reply.status for reply in replies} == {200}
    kilobytes = sum(len(reply.body) for reply in replies) / 1000
    report("Scripts and styles with gzip, KB", kilobytes, 70, f"all {len(names)} files")
