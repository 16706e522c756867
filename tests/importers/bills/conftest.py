import pytest

from tests.importers.bills.support import bill


@pytest.fixture
def saved(tmp_path):
    def save(content, answers=None):
        path = tmp_path / "bill.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return bill(path, answers)

    return save
