import pytest

from tcogui.importers.readback.changes import read_workbook


@pytest.fixture
def big(user, impatient):
    user.opens("large")
    return user


def add_cost(user, name, amount):
    user.document.edit({f"costs.{name}": {"once": amount, "month": 1}}, "Add a cost")


def test_no_old_answer_is_shown_while_a_new_one_is_built(big, qtbot):
    baseline = big.value("baseline")
    before = big.total(baseline)
    add_cost(big, "first", 1000)
    assert big.document.results is None and "Working it out…" in big.sees()
    add_cost(big, "second", 234)
    qtbot.waitUntil(lambda: not big.document.working, timeout=60_000)
    assert big.total(baseline) == pytest.approx(before + 1234, abs=0.005)
    assert "Working it out…" not in big.sees()


def test_undo_drops_a_build_that_is_on_its_way(big):
    model = big.document.results.model
    add_cost(big, "first", 1000)
    big.document.undo_stack.undo()
    assert not big.document.working and big.document.results.model is model


def test_words_need_no_new_model_but_a_failed_gate_does(big):
    model, option = big.document.results.model, big.document.results.recommended.id
    gate = f"options.{option}.gates.mine"
    big.document.edit({"title": "A", "notes": "B", gate: {"evidence": "C"}}, "Words")
    assert big.document.results.model is model
    big.document.edit({f"{gate}.status": "fail"}, "Fail")
    big.document.finish_working()
    assert big.document.results.recommended.id != option


def test_an_export_waits_for_the_answer(big, tmp_path):
    big.opens("rental")
    before = big.total("stay")
    add_cost(big, "first", 1000)
    big.will_choose_file(tmp_path / "out.xlsx")
    big.presses("Ctrl+E")
    assert read_workbook(tmp_path / "out.xlsx").scenario.costs["first"].once == 1000
    assert big.total("stay") == pytest.approx(before + 1000, abs=0.005)
