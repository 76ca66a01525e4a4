"""A pytest plugin for `make test-postgres`: run what uses the database, but needs no browser."""

DATABASE = {"db", "transactional_db", "new_host"}
SLOW = {"browser", "installed", "other_browser"}


def _uses_database(test):
    fixtures = set(test.fixturenames)
    return (fixtures & DATABASE or test.get_closest_marker("django_db")) and not fixtures & SLOW


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[test for test in items if not _uses_database(test)])
    items[:] = filter(_uses_database, items)
