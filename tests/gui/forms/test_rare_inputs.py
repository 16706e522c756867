import pytest

from tcogui.gui.prices.grid import COLUMNS, PROMPT_PRICES
from tcogui.scenario.editing import blank_scenario

ONE_GROWTH_RATE = {
    "offers.api": {"provider": "A", "token_price": 10},
    "discounts.a": {"provider": "A", "share": 0.1},
    "workloads.chat": {"kind": "inference", "runs_on": "api", "million_tokens": 9, "growth": 0.8},
}
# All that release 1727d44 shows for this scenario, with every section open.
BEFORE = {
    "title": "title baseline start horizon_months discount_rate notes currency fiscal_year_start "
    "tax_rate wage_growth hours_per_month use_after_horizon used_hardware_value 0 1 2 3",
    "workloads.chat.name": "name kind runs_on million_tokens growth 0 1 2 3 target_utilisation "
    "autoscale deferrable first_month last_month experiments",
    "discounts.a": "provider share",
}


@pytest.fixture
def simple(user):
    user.document.open(blank_scenario())
    user.document.edit(ONE_GROWTH_RATE, "Start")
    return user


@pytest.mark.parametrize("place", BEFORE)
def test_one_growth_rate_meets_no_more_fields_than_before(simple, place):
    simple.document.reveal.emit(place)
    form = simple.form
    for fold in form.folds.values():
        if fold.toggle.property("role") == "section":
            fold.set_open(True)
    shown = [field.key.rpartition(".")[2] for field in form.all_fields if field.isVisible()]
    assert shown == BEFORE[place].split()
    assert not any(editor.isVisible() for editor in form.editors.values())


def test_prompts_get_their_columns_and_fields_when_asked_for(simple):
    prices = simple.goes_to("Prices")
    assert set(COLUMNS) - set(prices.model.grid.columns) == set(PROMPT_PRICES)
    simple.clicks("Input and cached token prices")
    simple.types_in_cell("api", "input_token_price", "1.25")
    simple.types_in_cell("api", "cached_token_price", "0.125")
    simple.goes_to("Workloads")
    simple.clicks("Prompts")
    simple.types("workloads.chat.input_ratio", "10")
    simple.types("workloads.chat.cached_share", "80")
    simple.types("workloads.chat.growth", "0")
    assert simple.total("stay") == pytest.approx(13.5 * 0.9 * 9 * 36)


def test_what_is_set_is_in_sight(user):
    user.opens("munich", {"discounts.a": {"provider": "AWS", "off_agreed": True}})
    assert set(PROMPT_PRICES) < set(user.goes_to("Prices").model.grid.columns)
    for place, key in (
        ("discounts.a", "discounts.a.off_agreed"),
        ("workloads.assistant.name", "workloads.assistant.input_ratio"),
        ("workloads.serving.name", "workloads.serving.deviation"),
    ):
        user.document.reveal.emit(place)
        assert user.form.field(key).isVisible()


def test_the_renewal_cap_is_on_in_a_new_scenario_and_says_so(simple):
    switch = simple.field("finance.renewal_cap").editor
    assert switch.isChecked() and "valued at a new contract's price" in simple.sees()
    switch.click()
    assert not simple.value("finance.renewal_cap")
    assert "valued at the on-demand price" in simple.sees()
