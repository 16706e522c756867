import pytest

from tcogui.formula import Variable
from tcogui.model.explain import Figure, Subtotal, explain, follow, value_of
from tcogui.model.results import evaluate
from tests.support import CASE_NAMES, case, to_the_cent


def walk(results, figure, *names):
    trail = [figure]
    for name in names:
        (part,) = (part for part in explain(results, trail[-1]).parts if part.name == name)
        trail.append(part.figure)
    return trail


def stay(results):
    return results.model.options["stay"].totals


def test_a_total_opens_into_months_and_a_month_into_categories():
    results = evaluate(case("rental"))
    months = explain(results, Figure(stay(results).total)).parts
    # 8 chips × 730 hours × $4.
    assert [(part.label, part.value) for part in months[:2]] == [
        ("Signing", "$0"),
        ("Jan 2027", "$23,360"),
    ]
    assert len(months) == 13
    january = explain(results, months[1].figure)
    assert january.context == "stay · Jan 2027"
    assert january.words.startswith("Compute + ")
    values = {part.label: part.value for part in january.parts}
    assert (values["Compute"], values["Idle"]) == ("$17,520", "$5,840")


def test_present_cost_opens_into_discounted_months_that_add_up_to_it():
    results = evaluate(case("rental"))
    months = explain(results, Figure(stay(results).present_cost)).parts
    annuity = (1 - 1 / 1.1) / (1.1 ** (1 / 12) - 1)
    assert sum(value_of(results, m.figure) for m in months) == to_the_cent(23_360 * annuity)
    december = explain(results, months[12].figure)
    assert december.words == "Total cost × Discount factor"
    assert december.arithmetic == "$23,360 × 0.90909"
    assert december.value == "$21,236.36"


def test_a_saving_leads_into_the_baseline():
    results = evaluate(case("idle"))
    saving = Figure(results.model.options["commit"].saving.present)
    shown = explain(results, saving)
    assert shown.words == "NPV of cost of “stay” − NPV of cost"
    assert shown.arithmetic == "$3,658,176 − $2,796,192"
    assert explain(results, shown.parts[0].figure).context == "stay"


def test_a_fiscal_year_is_worded_in_dates_and_lists_only_its_months():
    results = evaluate(case("books"))
    year = results.model.options["commit"].totals.fiscal_years[1]
    shown = explain(results, Figure(year.cash))
    assert shown.words == "Cash, added up from Apr 2028 to Sep 2028"
    assert [part.value for part in shown.parts] == ["€6,570"] * 6  # half of 13,140


def test_a_running_total_lists_the_months_so_far():
    results = evaluate(case("rental"))
    shown = explain(results, Figure(stay(results).cumulative, 2))
    assert [part.label for part in shown.parts] == ["Signing", "Jan 2027", "Feb 2027"]
    assert shown.value == "$46,720 so far"


def test_a_subtotal_adds_its_lines():
    results = evaluate(case("rental"))
    totals = stay(results).category_totals
    shown = explain(results, Figure(Subtotal("Chips", [totals["compute"], totals["idle"]])))
    assert (shown.value, shown.arithmetic) == ("$280,320", "$210,240 + $70,080")


def test_an_input_has_its_source():
    source = {"basis": "quoted", "source": "Order form 12"}
    results = evaluate(case("rental", {'sources."offers.gpu.on_demand"': source}))
    shown = explain(results, Figure(results.model.variables["offers.gpu.on_demand"]))
    assert (shown.input_key, shown.source) == ("offers.gpu.on_demand", "Quoted. Order form 12")
    assert shown.value.startswith("$4.00")


@pytest.mark.parametrize("name", [name for name in CASE_NAMES if name != "large"])
def test_walking_down_from_the_results_reaches_every_input(name):
    results = evaluate(case(name))
    waiting = [Figure(line, 1) for option in results.options for line in option.sheet.results]
    seen, inputs = set(), set()
    while waiting:
        figure = waiting.pop()
        identity = (figure.node.label, getattr(figure.node, "sheet", None))
        if isinstance(figure.node, Variable):
            inputs.add(figure.node.key)
        elif figure.node not in seen:
            seen.add(figure.node)
            shown = explain(results, figure)
            assert shown.words, identity
            waiting += [part.figure for part in shown.parts]
    assert inputs == set(results.model.variables)


def test_a_walk_is_followed_into_a_rebuilt_model_as_far_as_it_still_leads():
    before = evaluate(case("rental"))
    trail = walk(before, Figure(stay(before).total), "Jun 2027", "Idle")
    dearer = evaluate(case("rental", {"finance.horizon_months": 24, "offers.gpu.on_demand": 5}))
    assert explain(dearer, follow(trail, before, dearer)[2]).value == "$7,300"  # 2 × 730 × 5
    shorter = evaluate(case("rental", {"finance.horizon_months": 3}))
    assert [explain(shorter, f).value for f in follow(trail, before, shorter)] == ["$70,080"]
    assert follow(trail[1:], before, shorter) == []
