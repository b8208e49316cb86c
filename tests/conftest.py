"""Settings and fixtures that apply to every test folder.

Set CRIBSNAP_NO_SKIPS=1, as continuous integration does, to count a skipped test as a failure.
"""

import os

import pytest
from hypothesis import settings

from vision import CardReader

# Pytest explains a failed assertion in a module that is not a test only if it is told before
# the module is imported.
pytest.register_assert_rewrite("tests.browser.hosts", "tests.browser.phone")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def _fail_if_skipped(report):
    if report.skipped and os.environ.get("CRIBSNAP_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip here: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    return _fail_if_skipped(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    report = yield
    return _fail_if_skipped(report)


@pytest.fixture(scope="session")
def reader():
    """Give the real card reader, with the shipped models loaded once for all tests."""
    return CardReader()
