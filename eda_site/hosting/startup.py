"""This module sets up whatever is missing, so that no command needs another to be run first."""

import logging

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.utils.module_loading import import_string

from eda_site.cookies import name_cookies
from eda_site.hosting import lost, schema, scratch, static_files
from eda_site.hosting.backups import back_up_before
from eda_site.hosting.folder import database_lock
from eda_site.hosting.models import SecretKey
from rules.loading import BadRules, load_book
from rules.packs import has_outdated_homebrew

logger = logging.getLogger(__name__)

# It is named, not imported, because the site comes before the characters and seldom needs it.
_UPGRADE_HOMEBREW = "characters.operations.homebrew.upgrade_homebrew"


def prepare_database(*, afresh: bool = False) -> None:
    """Call this first in any command that uses the database. It is safe to repeat.

    It sees to the data folder, the tables, the secret key and the book, or raises a
    CommandError that names the fix. Only `afresh` lets a new site replace a lost one.
    """
    with database_lock():
        scratch.sweep()
        if not afresh:
            refuse_lost_database()
        _migrate()
        key, _ = SecretKey.objects.get_or_create(defaults={"value": settings.SECRET_KEY})
        settings.SECRET_KEY = key.value
        transaction.on_commit(lost.remember_site)
        try:
            load_book()
        except BadRules as error:
            raise CommandError(f"The rules cannot be loaded:\n{error}") from error
        if has_outdated_homebrew():
            import_string(_UPGRADE_HOMEBREW)()


def refuse_lost_database() -> None:
    if not lost.holds_a_site() and lost.folder_has_had_a_site():
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} is empty or missing, but a site has "
            f"used the data folder {settings.DATA_DIR}. Nothing was changed.\n"
            "If its data is elsewhere, check EDA_DATA_DIR and EDA_DATABASE_URL.\n"
            f"{lost.ways_forward()}"
        )


def build_application() -> WSGIHandler:
    prepare_database()
    name_cookies()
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
        kept = back_up_before("upgrade")
        logger.warning("Upgrading the database, which can take minutes. Its backup is %s", kept)
    call_command("migrate", interactive=False, verbosity=0)
