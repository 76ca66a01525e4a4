"""How a database's tables stand against this version's migrations."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def applied(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def is_behind(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def is_from_later_version(database: BaseDatabaseWrapper) -> bool:
    ours = MigrationLoader(None).disk_migrations
    squashed = {key for migration in ours.values() for key in migration.replaces}
    return bool(applied(database) - set(ours) - squashed)
