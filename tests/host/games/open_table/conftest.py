import pytest

from tests.tables import OPEN_TABLE, start


@pytest.fixture
def table(tmp_path):
    table = start(OPEN_TABLE, tmp_path)
    yield table
    table.close()
