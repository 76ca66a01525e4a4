"""This module finds changes by reading the database, which is all that the processes share."""

import asyncio
import logging
import time
from collections.abc import Collection, Mapping
from contextlib import suppress

from channels.db import database_sync_to_async
from django.db.models.functions import Concat

from characters.access import Reading, Watch, read_watches
from characters.models import Character, Party

logger = logging.getLogger(__name__)

# A change by another process or by a command waits this long at most.
READ_SECONDS = 0.1
# Signing out changes no revision, so every watch is also read in full this often.
REVIEW_SECONDS = 2

# Each future waits for its watch to leave the revision that a page has seen.
_Waiting = dict[asyncio.Future[str | None], tuple[Watch, str]]


class Watcher:
    """A watcher reads revisions for all the sockets of one process, while any is waiting."""

    def __init__(self) -> None:
        self._waiting: _Waiting = {}
        self._readings: dict[Watch, Reading] = {}
        self._woken = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        """Read without waiting for the next turn."""
        self._woken.set()

    async def next_revision(self, watch: Watch, seen: str) -> str | None:
        """Wait for a revision other than `seen`. Return None if the watch cannot go on."""
        future: asyncio.Future[str | None] = asyncio.Future()
        self._waiting[future] = watch, seen
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._run())
        try:
            return await future
        finally:
            del self._waiting[future]

    async def _run(self) -> None:
        review_at = 0.0
        while self._waiting:
            self._woken.clear()
            if time.monotonic() >= review_at:
                self._readings, review_at = {}, time.monotonic() + REVIEW_SECONDS
            # A page that asks during the reading may have seen a later revision, so it must wait.
            await self._answer(dict(self._waiting))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), READ_SECONDS)

    async def _answer(self, waiting: _Waiting) -> None:
        try:
            read = database_sync_to_async(read_again)
            self._readings = await read(self._readings, waiting.values())
        except Exception:
            logger.exception("Changes cannot be pushed, so open pages will poll.")
            self._readings = {}
        for future, (watch, seen) in waiting.items():
            revision = reading.revision if (reading := self._readings.get(watch)) else None
            if revision != seen and not future.done():
                future.set_result(revision)


def read_again(
    readings: Mapping[Watch, Reading], waiting: Collection[tuple[Watch, str]]
) -> dict[Watch, Reading]:
    """Read in full, with their access, only the watches that may have something to tell."""
    stamps = _current_stamps([readings[watch] for watch, _ in waiting if watch in readings])
    doubtful = {
        watch
        for watch, seen in waiting
        if not (last := readings.get(watch)) or last.revision != seen or last.stamp not in stamps
    }
    unchanged = {watch: reading for watch, reading in readings.items() if watch not in doubtful}
    return unchanged | read_watches(doubtful) if doubtful else unchanged


def _current_stamps(readings: list[Reading]) -> set[str]:
    """Return the stamps that these readings would have if they were made again, in one query."""
    party_ids = {reading.party_id for reading in readings if reading.party_id}
    character_ids = {reading.character_id for reading in readings if not reading.party_id}
    parties = Party.objects.filter(pk__in=party_ids)
    stamps = parties.values_list(Concat("revision", "secret_revision"), flat=True)
    if character_ids:
        alone = Character.objects.filter(pk__in=character_ids).order_by()
        stamps = stamps.union(alone.values_list("revision"))
    return set(stamps)
