import os

import pytest

from tcogui.text import display

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def american_numbers():
    display.use_locale("en_US")
