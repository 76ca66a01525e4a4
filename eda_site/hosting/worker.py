"""uvicorn imports this module in each process of `eda serve --workers N`."""

import multiprocessing
import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Thread

import django
from django.db import connection


def create_application() -> object:
    Thread(target=_stop_with_parent, daemon=True).start()
    # uvicorn calls this inside its event loop, where Django refuses to use the database.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(_set_up).result()


def _set_up() -> object:
    django.setup()
    # This module imports models, which need the setup.
    from eda_site.hosting.management.commands.serve import start_worker  # noqa: PLC0415

    try:
        return start_worker()
    finally:
        connection.close()


def _stop_with_parent() -> None:
    """The workers of a killed server would otherwise keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
