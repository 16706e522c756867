import os

import pytest

from tcogui.text import display

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def pytest_collection_modifyitems(items):
    """A long file that started last would run on alone, with the other cores idle."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))


@pytest.fixture(autouse=True)
def american_numbers():
    display.use_locale("en_US")
