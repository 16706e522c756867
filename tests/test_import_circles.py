"""No files import each other in a circle, not even inside functions."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def put_in_order(package):
    """Raises CycleError, which lists the files of a circle."""
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    return list(TopologicalSorter(imports).static_order())


def test_tcogui_has_no_circle():
    order = put_in_order("tcogui")
    assert order.index("tcogui.formula.nodes") < order.index("tcogui.gui.window")


def test_a_circle_through_a_function_and_a_folder_is_found(tmp_path, monkeypatch):
    (tmp_path / "circular" / "folder").mkdir(parents=True)
    for name, text in {
        "__init__.py": "",
        "first.py": "def later():\n    from circular.folder import thing\n",
        "folder/__init__.py": "from circular.folder.last import thing\n",
        "folder/last.py": "from circular.first import later as thing\n",
    }.items():
        (tmp_path / "circular" / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CycleError, match=r"circular\.folder\.last"):
        put_in_order("circular")
