"""This module collects the static files at start-up: minified, compressed and named by content."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

from eda_site.hosting.folder import folder_lock

_STAMP = "collected.txt"
_MINIFIERS = {".css": cssmin, ".js": jsmin}


class Config(StaticFilesConfig):
    """This is Django's static files app, less htmx's extensions, which no page loads."""

    # Their comments name modules that do not exist, which the storage would take for imports.
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "django_htmx/ext/*"]


class Storage(CompressedManifestStaticFilesStorage):
    """This is WhiteNoise's storage, which also lets a script render pages before collection."""

    support_js_module_import_aggregation = True

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Leave out comments and spaces, which are a sixth of what a phone would download."""
        if (minify := _MINIFIERS.get(Path(name).suffix)) and ".min." not in name:
            content = ContentFile(minify(b"".join(content.chunks())))
        return str(super()._save(name, content))  # type: ignore[misc]

    def url(self, name: str, force: bool = False) -> str:  # type: ignore[override]
        try:
            return str(super().url(name, force))
        except ValueError:
            if self.exists(_STAMP):
                raise
            return f"{settings.STATIC_URL}{name}"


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
