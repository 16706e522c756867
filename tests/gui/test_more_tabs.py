from PySide6.QtWidgets import QWidget

from tcogui.gui.more_tabs import TabsWithMore


def test_a_view_from_the_menu_has_a_tab_only_while_it_is_on_show(qtbot):
    tabs, first, rare = TabsWithMore("Views"), QWidget(), QWidget()
    qtbot.addWidget(tabs)
    tabs.addTab(first, "First")
    tabs.add_to_menu(rare, "Rare")
    tabs.show()
    assert not tabs.isTabVisible(1)
    tabs.more.actions()[0].trigger()
    assert rare.isVisible() and tabs.isTabVisible(1)
    tabs.offer(rare, wanted=False)
    assert first.isVisible() and not tabs.isTabVisible(1)
    assert not tabs.more.actions()[0].isVisible()
