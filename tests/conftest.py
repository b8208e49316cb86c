import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def _forbid_skip(report):
    if report.skipped and os.environ.get("CRIBSNAP_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip here: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


@pytest.fixture(scope="session")
def reader():
    from vision import CardReader

    return CardReader()
