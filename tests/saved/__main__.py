"""`python -m tests.saved NAME`: keep what this version stores, for later versions to open."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.hosting.hosts import python, succeed
from tests.servers import Host

CASES = Path(__file__).parents[1] / "cases"

folder = Path(__file__).parent / sys.argv[1]
# A folder that exists has been promised to users, and is never made again.
folder.mkdir()
with TemporaryDirectory() as scratch:
    host = Host(Path(scratch))
    python(host, f"from tests.saved import filling; filling.fill({str(folder)!r})")
    succeed(host.run("backup", folder / "site.sqlite3.gz"))
    for game, case in ("eda", "bjorn"), ("marrow", "marrow-wren"):
        pdf, fillable = folder / f"{game}.pdf", folder / f"{game}-fillable.pdf"
        succeed(host.run("pdf", CASES / f"{case}.json", "-o", fillable, "--fillable"))
        succeed(host.run("pdf", folder / f"{game}.json", "-o", pdf, "--journal"))
