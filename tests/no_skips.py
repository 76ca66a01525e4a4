"""A pytest plugin for `make test`, where a browser test that does not run is a failure."""

import pytest


def _forbid_skip(report):
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and report.nodeid.startswith("tests/browser"):
        report.outcome = "failed"
        report.longrepr = f"A browser test may not be skipped: {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))
