import openpyxl
import pytest

import tcogui
from tcogui.export.workbook.write import workbook_bytes
from tcogui.model.results import evaluate
from tcogui.scenario.keys import inputs_in_use
from tests.export.spreadsheets import ENGINES, cells, copy_without_values, recalculate, table
from tests.small import contract, purchase, small
from tests.support import to_the_cent

TERMS = {
    "offers.gpu.provider": "AWS",
    "offers.gpu.expires": "2031-01-01",
    "offers.gpu.rates.two": {"price": 2.5, "months": 24},
    "discounts.aws": {"provider": "AWS", "share": 0.1},
    "contracts.old": contract(rate=None, plan="two", exit_fee=5, notice_date="2027-02-01"),
    "options.move.purchases.p": purchase(name="Servers"),
}


def sheet_rows(scenario, name, tmp_path):
    (tmp_path / "out.xlsx").write_bytes(workbook_bytes(evaluate(scenario)))
    return list(openpyxl.load_workbook(tmp_path / "out.xlsx", data_only=True)[name].values)


def test_all_that_is_known_of_every_input_reaches_the_inputs_sheet(tmp_path):
    scenario = small(TERMS)
    keys = [key for key, _, value in inputs_in_use(scenario) if value is not None]
    known = {"basis": "quoted", "source": "=Q-17", "date": "2026-11", "owner": "Ops", "note": "Net"}
    scenario = tcogui.with_values(scenario, {f'sources."{key}"': known for key in keys})
    sources = {row[4]: row[3] for row in sheet_rows(scenario, "Inputs", tmp_path)}
    expected = "Quoted. =Q-17. 2026-11. Owner: Ops. Net"
    assert [key for key in keys if sources.get(key) != expected] == []


def test_summary_gives_each_options_date(tmp_path):
    rows = [row[:2] for row in sheet_rows(small(TERMS), "Summary", tmp_path)]
    assert ("stay", "1 February 2027, the notice date of “old”") in rows
    assert ("move", "31 December 2026, the day before the migration starts") in rows


@pytest.mark.parametrize("engine", ENGINES)
def test_a_discount_and_a_rate_are_live(tmp_path, engine):
    (tmp_path / "out.xlsx").write_bytes(workbook_bytes(evaluate(small(TERMS))))
    typed = {"discounts.aws.share": 0.5, "offers.gpu.rates.two.price": 3}
    copy = copy_without_values(tmp_path / "out.xlsx", tmp_path / "typed.xlsx", typed)
    stay = table(cells(recalculate([copy], tmp_path, engine)["typed"])["Summary"], "Option")[0]
    assert stay["Total cost"] == to_the_cent(80 * 730 * 24 * 1.5)
