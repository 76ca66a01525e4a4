"""The queue and its worker, which are real processes here."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from characters.printing import tray
from characters.printing.jobs import Attachment, Busy, Job, NoPango, Printed, PrintError, Progress
from characters.printing.press import PdfQueue
from characters.printing.process import worker_environment
from characters.printing.tray import PdfStore
from tests.files.samples import picture
from tests.printing.queues import job, stalled
from tests.printing.reading import opened, text_of
from tests.servers import ROOT

pytestmark = pytest.mark.slow


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def test_a_pdf_is_made_once_for_all_processes_and_again_for_any_change(new_queue):
    one, other = new_queue(), new_queue()
    made = one.print(job("Bjorn"))
    assert other.print(job("Bjorn")) == made
    assert other.worker is None
    assert text_of(one.print(job("Björn")).content) == "Björn"
    with_file = replace(job("Bjorn"), attachments=(Attachment("b.json", b"{}"),))
    assert list(opened(one.print(with_file).content).attachments) == ["b.json"]
    assert not opened(one.print(job("Bjorn")).content).attachments


def test_a_dead_worker_is_replaced_and_a_stuck_one_is_reported(new_queue):
    queue = new_queue()
    queue.print(job("first"))
    os.kill(queue.worker.pid, signal.SIGKILL)
    assert text_of(queue.print(job("second")).content) == "second"

    stuck = queue.worker.pid
    os.kill(stuck, signal.SIGSTOP)
    queue.seconds = 0.2
    with pytest.raises(PrintError, match="took too long"):
        queue.print(job("third"))
    assert not psutil.pid_exists(stuck)
    queue.seconds = 120
    assert text_of(queue.print(job("third")).content) == "third"


def test_a_full_queue_or_too_many_waiting_is_refused_without_waiting(new_queue):
    queue = new_queue(room=2, waiters=1)
    with ThreadPoolExecutor() as pool, stalled(queue):
        waiting = pool.submit(queue.print, job("second"))
        until(lambda: queue.has(job("second")))
        with pytest.raises(Busy, match="Try again"):
            queue.print(job("third"))
        queue.begin(job("third"))
        queue.begin(job("fourth"))
        with pytest.raises(PrintError, match="Many sheets"):
            queue.progress(job("fourth").digest)
        queue.warm(job("fourth"))
        assert not queue.has(job("fourth"))
        assert queue.print(job("first")).pages == 1
    assert text_of(waiting.result().content) == "second"


def test_a_table_of_six_and_their_gm_can_all_wait_at_once(new_queue):
    queue, sheets = new_queue(), [job(f"seat {seat}") for seat in range(7)]
    with ThreadPoolExecutor(len(sheets)) as pool, stalled(queue):
        asking = {sheet: pool.submit(queue.print, sheet) for sheet in sheets}
        until(lambda: all(queue.has(sheet) or asked.done() for sheet, asked in asking.items()))
    assert [asked.result().pages for asked in asking.values()] == [1] * 7


def test_a_wait_ends_before_a_proxy_gives_up_and_the_pdf_is_still_made(new_queue):
    queue = new_queue()
    with stalled(queue):
        queue.patience = 0.05
        with pytest.raises(Busy):
            queue.print(job("second"))
    until(lambda: queue.worker.pages_made == 2)


def test_a_failure_waits_for_whoever_asks_only_now_and_then(new_queue, no_pango, tmp_path):
    queue = new_queue()
    with pytest.raises(NoPango):
        queue.print(job("first"))
    (note,) = (tmp_path / "printed").iterdir()
    os.utime(note, (0, time.time() - 300))
    with pytest.raises(NoPango):
        new_queue().progress(job("first").digest)


def test_another_process_tells_the_progress_of_a_long_job(new_queue):
    one, other, long = new_queue(), new_queue(), job("page", pages=300)
    one.begin(long)
    assert other.progress(long.digest) == Progress()
    other.begin(long)
    until(lambda: one.worker)
    assert not until(lambda: (now := other.progress(long.digest)).pages and now).ready
    assert until(lambda: (now := other.progress(long.digest)).ready and now).pages == 300
    assert other.worker is None
    assert other.print(long).pages == 300


def test_progress_reports_a_failure_to_any_process(new_queue, no_pango):
    with pytest.raises(NoPango, match="Install it with: "):
        new_queue().print(job("first"))
    with pytest.raises(NoPango, match="Install it with: "):
        new_queue().progress(job("first").digest)


def test_a_job_that_fails_leaves_the_queue_working(new_queue):
    queue = new_queue()
    with pytest.raises(PrintError, match="could not be made"):
        queue.print(Job("", ("css/missing.css",)))
    assert queue.print(job("second")).pages == 1


def test_a_page_can_show_no_file_but_our_own(new_queue, tmp_path):
    (private := tmp_path / "private.png").write_bytes(picture())
    pdf = new_queue().print(job(f'<img src="{private.as_uri()}" alt="none">')).content
    assert not opened(pdf).pages[0].images


def test_the_worker_ends_with_a_killed_server():
    code = "from characters.printing.process import Worker; w = Worker(); print(w.pid); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", code], cwd=ROOT, **pipes) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        server.kill()

    def has_ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert until(has_ended)


def test_a_library_that_reads_standard_input_as_it_loads_neither_waits_nor_takes_a_job(
    new_queue, tmp_path, monkeypatch
):
    """On Windows, loading a DLL can wait on standard input in this way."""
    loading = "import os; assert os.read(0, 1) == b''; raise OSError('loaded without waiting')"
    (tmp_path / "weasyprint.py").write_text(loading)
    monkeypatch.syspath_prepend(tmp_path)
    queue = new_queue(seconds=30)
    with pytest.raises(NoPango):
        queue.print(job("first"))


@pytest.mark.parametrize(
    ("variables", "first"),
    [
        ({}, ["/opt/homebrew/lib"]),
        ({"HOMEBREW_PREFIX": "/brew"}, ["/brew/lib", "/opt/homebrew/lib"]),
        ({"DYLD_FALLBACK_LIBRARY_PATH": "/mine"}, ["/mine", "/opt/homebrew/lib"]),
    ],
)
def test_on_macos_the_worker_looks_for_pango_where_homebrew_puts_it(variables, first, monkeypatch):
    monkeypatch.setattr(os, "environ", variables)
    folders = worker_environment("darwin")["DYLD_FALLBACK_LIBRARY_PATH"].split(":")
    assert (folders[: len(first)], folders[-2:]) == (first, ["/usr/local/lib", "/usr/lib"])
    assert worker_environment("linux").keys() == {"PYTHONPATH", *variables}


def test_a_process_that_makes_pdfs_still_refuses_a_damaged_picture():
    code = (
        "import sys, characters.printing.typesetting, PIL.Image;"
        "PIL.Image.open(sys.stdin.buffer).load()"
    )
    whole = picture()
    for data, is_refused in ((whole, False), (whole[: len(whole) // 2], True)):
        done = subprocess.run(
            [sys.executable, "-c", code], input=data, cwd=ROOT, capture_output=True
        )
        assert (b"truncated" in done.stderr.lower(), done.returncode) == (is_refused, is_refused)


def test_printing_needs_no_room_on_the_disk(tmp_path):
    (tmp_path / "file").touch()
    with closing(PdfQueue(PdfStore(tmp_path / "file" / "printed"))) as queue:
        queue.begin(job("first"))
        assert until(lambda: queue.progress(job("first").digest).ready)


def test_a_failure_is_told_on_a_full_disk_too(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "file"))
    with closing(PdfQueue(PdfStore(tmp_path / "file" / "printed"))) as queue:
        queue.begin(job("first"))
    with pytest.raises(PrintError, match="could not start"):
        queue.progress(job("first").digest)


def test_asking_after_a_job_that_nobody_has_begins_nothing(new_queue):
    with pytest.raises(PrintError, match="no longer here"):
        (queue := new_queue()).progress(job("first").digest)
    assert not queue.has(job("first"))


def test_a_job_that_waits_long_is_not_taken_for_lost(new_queue, tmp_path, monkeypatch):
    monkeypatch.setattr("characters.printing.press.SILENT_SECONDS", 2)
    one, other = new_queue(), new_queue()
    with stalled(one):
        one.begin(job("second"))
        one.begin(job("third"))
        for note in (tmp_path / "printed").glob("*.note"):
            os.utime(note, (0, time.time() - 300))
        assert until(lambda: other.has(job("third")))


def test_a_pdf_leaves_the_disk_after_its_hour_though_no_other_is_made(
    new_queue, tmp_path, monkeypatch
):
    monkeypatch.setattr("characters.printing.press.SILENT_SECONDS", 0.2)
    new_queue().print(job("Dear diary"))
    (kept,) = (tmp_path / "printed").iterdir()
    os.utime(kept, (0, time.time() - 3601))
    assert until(lambda: not kept.exists())


def test_the_store_keeps_only_the_newest_and_only_for_an_hour(tmp_path, monkeypatch):
    monkeypatch.setattr(tray, "MOST_FILES", 2)
    kept, pdf = PdfStore(tmp_path), Printed(b"%PDF-", 1)

    def age(seconds):
        for path in tmp_path.iterdir():
            os.utime(path, (0, path.stat().st_mtime - seconds))

    for name in "abc":
        kept.put(name, pdf)
        age(60)
    assert [kept.take(name) for name in "abc"] == [None, pdf, pdf]
    age(3600)
    assert kept.take("c") is None
    kept.sweep()
    assert list(tmp_path.iterdir()) == []
