import os
import signal
from contextlib import contextmanager

from characters.printing.jobs import Job


def job(words, pages=1):
    return Job(f'<p style="break-before: page">{words}</p>' * pages, ())


@contextmanager
def stalled(queue):
    queue.print(job("first"))
    worker = queue.worker.pid
    os.kill(worker, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(worker, signal.SIGCONT)
