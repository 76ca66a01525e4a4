"""This module collects the static files at start-up: joined, minified, compressed and hashed."""

import hashlib
from pathlib import Path
from typing import Any

import zopfli.gzip
from django.conf import settings
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.contrib.staticfiles.finders import find, get_finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

from eda_site import paths
from eda_site.hosting.folder import folder_lock
from eda_site.hosting.joining import imported_files, minified

_STAMP = "collected.txt"


class Config(StaticFilesConfig):
    """This is Django's static files app, less the files that no page loads."""

    ignore_patterns = [
        *StaticFilesConfig.ignore_patterns,
        *("django_htmx/ext/*", "django_htmx/*-4*.js", "django_htmx/htmx-2.js"),
        *imported_files(paths.STATIC),
    ]


class _Zopfli(Compressor):
    """This compressor writes smaller gzip, which is all that a browser takes over plain HTTP."""

    @staticmethod
    def compress_gzip(data: bytes) -> bytes:
        return bytes(zopfli.gzip.compress(data, numiterations=3))


class Storage(CompressedManifestStaticFilesStorage):
    """This is WhiteNoise's storage, which also lets a script render pages before collection."""

    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Any:
        """Hash the joined copies that `_save` has made, and not their sources."""
        copies = {name: (self, name) for name in paths}
        return super().post_process(copies, *args, **options)  # type: ignore[no-untyped-call]

    def _save(self, name: str, content: "File[bytes]") -> str:
        # A hashed name has no source, and is made from the copy.
        if name.endswith((".css", ".js")) and (source := find(name)):
            content = ContentFile(minified(Path(source)).encode())
        return str(super()._save(name, content))  # type: ignore[misc]

    def create_compressor(self, **options: Any) -> Compressor:
        return _Zopfli(**options)  # type: ignore[no-untyped-call]

    def url(self, name: str, force: bool = False) -> str:  # type: ignore[override]
        try:
            return str(super().url(name, force))
        except ValueError:
            if self.exists(_STAMP):
                raise
            return f"{settings.STATIC_URL}{name}"


def is_served(name: str) -> bool:
    """Say whether a source is sent by itself, as every one is until they are collected."""
    is_collected = not settings.DEBUG and staticfiles_storage.exists(_STAMP)
    return not is_collected or staticfiles_storage.exists(name)


def collect() -> None:
    """Collect the files afresh if any has changed. Dates are no guide: installers reset them."""
    stamp = Path(settings.STATIC_ROOT) / _STAMP
    digest = _digest()
    with folder_lock():
        if not (stamp.exists() and stamp.read_text() == digest):
            stamp.parent.mkdir(exist_ok=True)
            stamp.unlink(missing_ok=True)
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(digest)


def _digest() -> str:
    files = {
        name: storage.path(name) for finder in get_finders() for name, storage in finder.list([])
    }
    digest = hashlib.sha256()
    for name, path in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(Path(path).read_bytes()).digest())
    return digest.hexdigest()
