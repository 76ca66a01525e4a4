"""Static files, named by their content and compressed, without a step for the host to forget."""

import hashlib
from functools import cached_property
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from eda_site.hosting.folder import folder_lock


class Config(StaticFilesConfig):
    """This is Django's static files app, less htmx's extensions, which no page loads."""

    # Their comments name modules that do not exist, which the storage would take for imports.
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "django_htmx/ext/*"]


class Storage(CompressedManifestStaticFilesStorage):
    """Gives plain names until the files are collected: `eda pdf` may have no data folder."""

    support_js_module_import_aggregation = True

    @cached_property
    def _urls(self) -> dict[str, str]:
        return {}

    def url(self, name: str, force: bool = False) -> str:  # type: ignore[override]
        """Every page asks for a dozen, and each follows from the name that it is stored under."""
        if settings.DEBUG or not (stored := self.hashed_files.get(name)):
            return str(super().url(name, force))
        if stored not in self._urls:
            self._urls[stored] = super().url(name, force)
        return self._urls[stored]

    def read_manifest(self) -> str | None:  # type: ignore[override]  # The stub omits None.
        try:
            manifest: str | None = super().read_manifest()
        except OSError:
            return None
        return manifest

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name


def collect() -> None:
    """Collect the files afresh if any has changed. Dates are no guide: installers reset them."""
    stamp = Path(settings.STATIC_ROOT) / "collected.txt"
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
