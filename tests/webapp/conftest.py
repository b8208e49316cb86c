import io

import pytest

from tests.support import SAMPLE, StagedReader
from webapp import create_app


@pytest.fixture(scope="session")
def client(reader):
    return create_app(reader).test_client()


@pytest.fixture(scope="session")
def staged():
    return StagedReader()


@pytest.fixture(scope="session")
def staged_client(staged):
    return create_app(staged).test_client()


@pytest.fixture(scope="session")
def upload():
    def fields(photo=None, **others):
        return {
            "photo": (io.BytesIO(SAMPLE.read_bytes() if photo is None else photo), "p"),
            **others,
        }

    return fields
