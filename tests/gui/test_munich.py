"""Four quotes and a budget, from an empty window to the present costs that were worked by hand.

Only the five files and the forms are used. What is typed is what the files leave open.
"""

import pytest
from PySide6.QtWidgets import QLineEdit

from tests.gui.importing.test_import import drop, in_preview
from tests.gui.pages.test_financing import rental_field
from tests.support import ROOT, expected_report, to_the_cent

FILES = ROOT / "data" / "tutorial"
OWN_COSTS = {"assume": "I will enter them"}
SERVING = "budgeted_demand"


@pytest.fixture
def imports(user, qtbot):
    def take(name, answers):
        """Drop a file, and answer its preview. Returns the keys of the options that it made."""

        def answer(dialog):
            for question, text in answers.items():
                editor = dialog.editors[question]
                if isinstance(editor, QLineEdit):
                    user.types_over(editor, text)
                    editor.editingFinished.emit()
                else:
                    user.picks(editor, text)
                qtbot.waitUntil(lambda: not dialog.job.running, timeout=20_000)
            assert "0 in doubt" in user.sees(dialog)

        before = set(user.value("options"))
        in_preview(user, qtbot, answer)
        drop(user.window, FILES / name)
        return [f"options.{key}" for key in user.value("options") if key not in before]

    return take


def fills_in(user, key, **texts):
    for name, text in texts.items():
        user.types(f"{key}.{name}", text)


def newest(user, collection):
    return f"{collection}.{list(user.value(collection))[-1]}"


def adds(user, noun, collection, **texts):
    user.document.reveal.emit(collection)
    user.clicks(f"Add a {noun}")
    fills_in(user, key := newest(user, collection), **texts)
    return key


def adds_price(user, **cells):
    user.goes_to("Prices")
    user.clicks("Add")
    offer = list(user.value("offers"))[-1]
    for field, text in {"currency": "USD", **cells}.items():
        if field == "input_token_price":
            user.clicks("Input and cached token prices")
        user.types_in_cell(offer, field, text)


def adds_workload(user, kind, runs_on, **texts):
    user.goes_to("Workloads")
    user.clicks("Add", entry=kind)
    key = newest(user, "workloads")
    user.chooses(f"{key}.runs_on", runs_on)
    fills_in(user, key, **texts)


def enters_today(user, imports):
    user.clicks("Empty scenario")
    assert "favours prepaying" in user.sees()
    fills_in(user, "finance", start="Jan 2027", discount_rate="10%", currency="EUR")
    assert "favours prepaying" not in user.sees()
    user.chooses("finance.fiscal_year_start", "April")
    # The chip comes last: without a display, its list of suggestions takes the next click.
    for chip, node, price in (("H100", "8", "6.88"), ("L40S", "1", "1.86")):
        cells = {"node_chips": node, "on_demand": price, "accelerator": chip}
        adds_price(user, name=chip, provider="AWS", **cells)
    tokens = {"token_price": "10", "input_token_price": "1.25", "cached_token_price": "0.125"}
    adds_price(user, name="Model API", provider="Model API", **tokens)
    user.types("finance.fx.USD", "0.86")

    imports("demand.xlsx", {"size": "45000"})
    for band, load in enumerate(("1.5", "1.25", "1", "0.7")):
        user.types(f"workloads.{SERVING}.shape.{band}", load)
    adds_workload(user, "Chip-hours, as on a bill", "L40S", chip_hours="36,500")
    prompts = {"input_ratio": "10", "cached_share": "50%"}
    adds_workload(user, "Inference (serving users)", "Model API", million_tokens="4,000", **prompts)

    adds(user, "contract", "contracts", chips="96", start="Oct 2024", months="36", rate="3.90")
    promise = adds(user, "spend commitment", "spend_commitments", other_spend="$400,000")
    user.types(f"{promise}.periods.0.amount", "$9M")
    user.clicks("Add a period")


def plans_the_move(user, option, person_months):
    fills_in(user, f"{option}.moves.{SERVING}", parallel_months="1", parallel_share="10%")
    user.types(f"{option}.migration.start", "Apr 2027")
    tasks = f"{option}.migration.tasks"
    adds(user, "task", tasks, person_months=person_months, yearly_cost="240,000")


def runs_servers(user, option):
    plans_the_move(user, option, "9")
    servers = newest(user, f"{option}.purchases")
    # The worked case rents space for the 115.2 kW that the servers draw, and not the 120 quoted.
    assert user.value(f"{servers}.kw_per_chip") == 120 / 64
    fills_in(user, servers, kw_per_chip="1.8", idle_draw="35%", pue="1.3", power_price="0.20")
    fills_in(user, servers, life_months="60", resale="10%", maintenance="5%")
    adds(user, "team", f"{option}.staff", fte="1", yearly_cost="140,000", first_month="Aug 2027")
    return servers


def test_the_task_goes_in_through_its_files_and_the_forms(user, imports):
    enters_today(user, imports)

    (renew,) = imports("q1_aws.xlsx", {})
    assert f"options.{user.value('baseline')}" == renew
    fills_in(user, newest(user, f"{renew}.contracts"), chips="160")

    b200 = {f"speed.{SERVING}.b200": "2.2", "on_demand.b200": "6.50"}
    (neocloud,) = imports("q2_neocloud.xlsx", b200 | OWN_COSTS)
    plans_the_move(user, neocloud, "6")
    later = {"chips": "64", "start": "Oct 2029", "months": "12", "rate": "4.20"}
    adds(user, "contract", f"{neocloud}.contracts", **later)

    v6e = {f"speed.{SERVING}.tpu_v6e": "0.55", "node_chips.tpu_v6e": "4"}
    (tpu,) = imports("q3_google.csv", v6e | OWN_COSTS)
    plans_the_move(user, tpu, "24")

    seller = {"provider": "Server maker", "on_demand.b200": "7.35"}
    buy, lease = imports("q4_oem.csv", seller | OWN_COSTS)
    runs_servers(user, buy)
    rate = f"{runs_servers(user, lease)}.financing.rate"
    user.field(rate)
    assert rental_field(user).editor.text() == "91,600"
    # The worked case rounds the rate that this rental implies.
    user.types(rate, "9.13%")

    results, expected = user.document.results, expected_report("munich")["options"]
    made = {"renew": renew, "neocloud": neocloud, "tpu": tpu, "buy": buy, "lease": lease}
    found = {
        name: results.number(results.model.options[key.partition(".")[2]].totals.present_cost)
        for name, key in made.items()
    }
    assert found == {name: to_the_cent(each["present_cost"]) for name, each in expected.items()}
