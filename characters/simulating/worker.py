"""The simulation worker is given a pickled question and its forecast, and plays a batch of runs."""

import gc
import os
import pickle
import sys
import time
from dataclasses import replace
from functools import lru_cache
from typing import cast

from characters.processes import ServerPipes
from characters.simulating.questions import FIRST_FIGURE, Forecast, OddsQuestion

_BATCH_SECONDS = 0.5


def main() -> None:
    server = ServerPipes()
    if sys.platform != "win32":
        os.nice(10)
    # A run makes many small objects and few cycles.
    gc.set_threshold(50_000)
    while True:
        question, forecast = server.receive()
        server.send(_batch(_unpickled(question), forecast))


def _batch(question: OddsQuestion, forecast: Forecast) -> Forecast:
    start, cpu = time.monotonic(), time.process_time()
    while not forecast.is_done and time.monotonic() - start < _BATCH_SECONDS:
        forecast = question.after_a_run(forecast)
        if forecast.all_odds.runs == FIRST_FIGURE:
            break
    return replace(forecast, seconds=forecast.seconds + time.process_time() - cpu)


@lru_cache(maxsize=8)
def _unpickled(question: bytes) -> OddsQuestion:
    """A question that comes again keeps the profiles that its earlier batches derived."""
    return cast(OddsQuestion, pickle.loads(question))


if __name__ == "__main__":
    main()
