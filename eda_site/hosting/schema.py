"""This module compares a database's tables with this version's migrations, and applies them."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model


def applied(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def is_behind(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def is_from_later_version(database: BaseDatabaseWrapper) -> bool:
    ours = MigrationLoader(None).disk_migrations
    squashed = {key for migration in ours.values() for key in migration.replaces}
    return bool(applied(database) - set(ours) - squashed)


def tables(database: BaseDatabaseWrapper) -> list[type[Model]]:
    """A model for each table as this database has it, which may be behind the code."""
    loader = MigrationLoader(database)
    state = loader.project_state([key for key in applied(database) if key in loader.graph.nodes])
    found = state.apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


def migrate(database: BaseDatabaseWrapper, only: set[tuple[str, str]] | None = None) -> None:
    """Apply every migration, or just these. Data migrations need it to be the default database."""
    executor = MigrationExecutor(database)
    leaves = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(leaves)
        if only is None or (migration.app_label, migration.name) in only
    ]
    executor.migrate(leaves, plan)
