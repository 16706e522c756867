import pytest

from tcogui.gui.theme import apply_theme


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    apply_theme(qapp)
