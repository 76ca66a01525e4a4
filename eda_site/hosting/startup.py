"""Set up whatever is missing, so that no command needs another to be run first."""

import logging

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import CommandError, call_command
from django.db import connection

from eda_site.hosting import schema, static_files
from eda_site.hosting.backups import keep_backup
from eda_site.hosting.folder import database_lock
from eda_site.hosting.models import SecretKey
from rules.loading import BadRules, load_book

logger = logging.getLogger(__name__)


def prepare_database() -> None:
    """Call this first in any command that uses the database. It is safe to repeat.

    It sees to the data folder, the tables, the secret key and the book, or raises a
    CommandError that names the fix.
    """
    with database_lock():
        _migrate()
        key, _ = SecretKey.objects.get_or_create(defaults={"value": settings.SECRET_KEY})
        settings.SECRET_KEY = key.value
        try:
            load_book()
        except BadRules as error:
            raise CommandError(f"The rules cannot be loaded:\n{error}") from error


def build_application() -> WSGIHandler:
    prepare_database()
    if not settings.DEBUG:
        static_files.collect()
    return WSGIHandler()


def _migrate() -> None:
    if schema.is_from_later_version(connection):
        raise CommandError(
            "This database was last used by a later version of eda, and has been left as it is. "
            "Upgrade eda, or go back with `eda restore FILE` and the backup made before that "
            f"upgrade, in {settings.DATA_DIR / 'backups'}."
        )
    if not schema.is_behind(connection):
        return
    if schema.applied(connection):
        kept = keep_backup("before-upgrade")
        logger.warning("Upgrading the database. A backup of it is in %s", kept)
    call_command("migrate", interactive=False, verbosity=0)
