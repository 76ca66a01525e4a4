"""The largest pictures, uploaded at once, take little more of a server's memory than one does."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests import cast
from tests.benchmarks.community import inside, session_of
from tests.benchmarks.devices import Player
from tests.files.samples import picture
from tests.hosting.table import TOKEN
from tests.servers import Host


class Artist(Player):
    def upload(self, data):
        file = SimpleUploadedFile("picture", data)
        form = {"once": uuid4().hex, "csrfmiddlewaretoken": TOKEN, "picture": file}
        body, kind = encode_multipart(BOUNDARY, form), {"Content-Type": MULTIPART_CONTENT}
        assert self._send("POST", f"{self.sheet}portrait/", body, **kind)[0] == 302


def store_bjorn():
    user = cast.guest()
    return {"session": session_of(user), "character": cast.stored(user, cast.case("bjorn")).pk}


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def test_four_uploads_at_once(tmp_path, report):
    host = Host(tmp_path)
    bjorn = inside(host, store_bjorn)
    largest = picture((8000, 8000), "PNG", "RGBA")
    with host.serve() as server, ThreadPoolExecutor(4) as devices:
        idle = peak_megabytes(server)
        Artist(server, **bjorn).upload(largest)
        one = peak_megabytes(server)
        list(devices.map(lambda _: Artist(server, **bjorn).upload(largest), range(4)))
        four = peak_megabytes(server)
    detail = f"{four:.0f} MB / {one:.0f} MB; {idle:.0f} MB before"
    report("Peak memory, four 8000 by 8000 RGBA uploads at once / one", four / one, 1.3, detail)
