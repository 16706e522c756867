"""A request for quotation, filled in and imported."""

import csv
import random
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font

import tcogui
from tcogui.common.errors import InputError
from tcogui.gui.files.examples import listed_examples
from tcogui.importers.preview import Request, State
from tcogui.importers.reading import read_file
from tcogui.model.results import evaluate
from tcogui.report.request.cases import cases_for
from tcogui.report.request.contents import request_for
from tcogui.report.request.form import Kind
from tcogui.report.suppliers import Business, suppliers
from tcogui.scenario.editing import with_values
from tests.export.spreadsheets import recalculate
from tests.importers.prices.replies.supplier import AWS, BUY, GOOGLE, LEASE, NORD, filled_in
from tests.small import small
from tests.support import case, expected_report, to_the_cent

ORDER, RATE = "options.neocloud.contracts.order", "Price per chip-hour"
EXAMPLES = {example.title: example for example in listed_examples()}


@pytest.fixture(scope="module")
def guessed():
    """The Munich task before any quote: the volumes are known, and the terms are not."""
    ramp = [{"months": 3, "share": 0.25}, {"months": 9, "share": 0.5}, {"months": 12}]
    order = {"offer": "neo", "chips": 128, "months": 24, "start": 10, "rate": 5, "phases": ramp}
    changes = {
        ORDER: order,
        "options.renew.contracts.plan.rate": 4,
        "options.renew.contracts.plan.prepaid": 0,
        "options.tpu.contracts.term.rate": 2,
        "options.tpu.credits": None,
        "options.tpu.spend_commitments": None,
        "offers.own.purchase": 60_000,
        "options.lease.purchases.racks.financing": {"kind": "lease", "months": 36, "rate": 0.05},
    }
    return case("munich", changes)


@pytest.fixture
def reply(tmp_path, guessed):
    def fill_in(*cases, supplier="NordCompute", scenario=guessed, **more):
        path = filled_in(tmp_path / "reply.xlsx", scenario, supplier, *cases, **more)
        return preview_of(path, scenario)

    return fill_in


def preview_of(path, scenario):
    kind, preview = read_file(Request(path, scenario=scenario))
    assert kind == "prices"
    return preview


def taken(preview, scenario):
    return with_values(scenario, preview.changes(scenario))


def doubts(preview):
    return " ".join(row.details for row in preview.rows if row.state is State.IN_DOUBT)


def test_four_replies_saved_by_libreoffice_give_the_worked_case_with_no_question(guessed, tmp_path):
    replies = {"AWS": [AWS], "NordCompute": [NORD], "Google Cloud": [GOOGLE]}
    replies["Server maker"] = [BUY, LEASE]
    paths = [filled_in(tmp_path / f"{n}.xlsx", guessed, n, *each) for n, each in replies.items()]
    scenario = guessed
    for path in recalculate(paths, tmp_path).values():
        preview = preview_of(path, scenario)
        assert (preview.questions, preview.warnings, doubts(preview)) == ([], [], "")
        scenario = taken(preview, scenario)
    # The worked case rounds the rate that the lease's payment implies.
    rate = "options.lease.purchases.racks.financing.rate"
    assert scenario.options["lease"].purchases["racks"].financing.rate == pytest.approx(
        0.0913, abs=5e-5
    )
    found = tcogui.report(with_values(scenario, {rate: 0.0913}))["options"]
    assert {key: each["present_cost"] for key, each in found.items()} == {
        key: to_the_cent(each["present_cost"])
        for key, each in expected_report("munich")["options"].items()
    }
    assert scenario.offers.keys() == guessed.offers.keys()
    neo = scenario.offers["neo"]
    assert (neo.expires, neo.capacity_terms) == ("2027-01-31", "Guaranteed from the first month")
    assert scenario.sources[f"{ORDER}.rate"].basis == "quoted"
    assert [each.name for each in scenario.sourcing.rounds.values()][1:] == [p.name for p in paths]


def test_the_command_reads_a_reply_without_its_scenario(guessed, tmp_path):
    data = tcogui.import_file(filled_in(tmp_path / "r.xlsx", guessed, "NordCompute", NORD))
    (offer,), (contract,) = data["offers"], data["contracts"]
    assert (offer["provider"], offer["accelerator"], offer["currency"]) == (
        "NordCompute",
        "b200",
        "USD",
    )
    assert [contract[key] for key in ("chips", "months", "rate", "starts")] == [
        128,
        24,
        4.2,
        "2027-10",
    ]
    assert (data["questions"], data["warnings"]) == ([], [])


@pytest.mark.parametrize("title", EXAMPLES)
def test_in_every_example_a_reply_lands_on_the_deals_that_were_asked_for(title, reply):
    scenario = EXAMPLES[title].scenario()
    results = evaluate(scenario)
    prices = {
        Kind.RENT: {RATE: 1.2345},
        Kind.BUY: {"Price per chip": 12_345},
        Kind.TOKENS: {"Output tokens": 1.2345},
    }
    for supplier in suppliers(results):
        cases = cases_for(Business(results, supplier))
        items = [item for each in cases for item in each.items]
        options = [each.options[0] for each in cases]
        entered = [
            {"On-demand price": 1.2345}
            if column.kind is Kind.RENT and not item.deal
            else prices.get(column.kind, {})
            for column, item in zip(
                request_for(results, supplier, options).columns, items, strict=True
            )
        ]
        preview = reply(*entered, supplier=supplier, scenario=scenario, options=options)
        assert (preview.questions, doubts(preview)) == ([], ""), supplier
        after = taken(preview, scenario)
        assert (after.offers.keys(), after.holdings().keys()) == (
            scenario.offers.keys(),
            scenario.holdings().keys(),
        )
        for item, cells in zip(items, entered, strict=True):
            if item.deal and cells:
                old, new = scenario.holdings()[item.deal], after.holdings()[item.deal]
                assert getattr(new, new.price_field) in cells.values()
                assert (new.chips, new.first, new.offer) == (old.chips, old.first, old.offer)
        assert [o.moves for o in after.options.values()] == [
            o.moves for o in scenario.options.values()
        ]
        evaluate(after)


@pytest.mark.parametrize("seed", range(5))
def test_a_contract_is_worth_what_its_cells_add_up_to(seed, reply, guessed):
    chance = random.Random(seed)
    term, free = chance.randint(14, 40), chance.randint(0, 3)
    starts = [1, *sorted(chance.sample(range(2, term + 1), 3))]
    steps = [(8 * chance.randint(1, 20), chance.randint(200, 600) / 100) for _ in starts]
    cells = {"Term": term, "Free months": free, "Chips": steps[0][0], RATE: steps[0][1]}
    for n in (1, 2, 3):
        labels = (f"Step {n}: {each}" for each in ("from month", "chips", "price"))
        cells |= zip(labels, (starts[n], *steps[n]), strict=True)
    after = taken(reply(cells), guessed)
    months = (steps[sum(start <= m for start in starts) - 1] for m in range(free + 1, term + 1))
    (bid,) = list(after.sourcing.rounds.values())[-1].bids
    assert bid.value == to_the_cent(730 * sum(chips * rate for chips, rate in months))


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({RATE: "ask us"}, "Price per chip-hour: “ask us” is not a number"),
        ({RATE: "€4.20"}, "is in EUR, but Currency is “USD”"),
        ({RATE: -4}, "negative"),
        ({RATE: 0}, "Price per chip-hour is 0"),
        ({RATE: None}, "Price per chip-hour is blank"),
        ({RATE: "=4+0.2"}, "formula with no saved value"),
        ({"Prepayment": "0.2"}, "like 20%"),
        ({"Prepayment": 1.2}, "from 0% to 100%"),
        ({"Prepayment is credited": "later"}, "must be one of"),
        ({"Term": 24.5}, "whole number"),
        ({"Term": 500}, "at most 120"),
        ({"Term": 12}, "Step 2 must start from month 5 to 12"),
        ({"Step 3: price": 3}, "Step 3: from month is blank"),
        ({"Free months": 24}, "whole term"),
        ({"Payable on exit": None}, "does not say what that costs"),
        ({"Credit 1: last month": 6}, "Credit 1: amount is blank"),
        ({"Valid until": "soon"}, "Valid until: “soon” is not a date"),
        ({"Currency": "EUR"}, "It is in EUR, but was asked for in USD"),
        ({"Currency": None}, "Currency is blank"),
    ],
)
def test_a_case_with_a_cell_that_is_not_plain_stays_out_whole(cells, said, reply, guessed):
    preview = reply(NORD | cells)
    assert said in doubts(preview)
    with pytest.raises(InputError, match="No price is clear"):
        preview.changes(guessed)


def test_typed_text_reads_like_numbers(reply, guessed):
    typed = {RATE: "$4,20", "Step 2: price": "3,70", "Prepayment": "20 %", "Exit fee": "none"}
    typed |= {"Valid until": "31/01/2027", "First month": "01/10/2027"}
    assert taken(reply(NORD | typed), guessed).options == taken(reply(NORD), guessed).options


def test_saved_as_csv_it_reads_the_same(reply, guessed, tmp_path):
    expected = taken(reply(NORD), guessed).options
    sheet = openpyxl.load_workbook(tmp_path / "reply.xlsx")["Quote"]
    with (tmp_path / "reply.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=";").writerows(
            [f"{c.value:.0%}" if c.value and "%" in c.number_format else c.value for c in row]
            for row in sheet.iter_rows()
        )
    preview = preview_of(tmp_path / "reply.csv", guessed)
    assert (doubts(preview), taken(preview, guessed).options) == ("", expected)


CATCH = "Support is 10% on top"


@pytest.mark.parametrize(
    "edit",
    [
        lambda book, rows: setattr(rows["Anything else"][2], "value", CATCH),
        lambda book, rows: setattr(rows[RATE][2], "comment", Comment(CATCH, "Sales")),
        lambda book, rows: setattr(rows[RATE][1], "value", CATCH),
        lambda book, rows: book["Quote"].cell(rows[RATE][0].row, 5, CATCH),
        lambda book, rows: book["Quote"].append([CATCH]),
        lambda book, rows: book.create_sheet("Terms").append([CATCH]),
        lambda book, rows: book["Volumes"].append([CATCH]),
    ],
)
def test_words_beside_the_figures_become_an_open_condition(edit, reply, guessed):
    option = taken(reply(NORD, edit=edit), guessed).options["neocloud"]
    assert option.contracts["order"].rate == 4.2
    assert CATCH in option.gates["unread_terms"].evidence


def test_a_price_that_is_struck_out_is_not_taken(reply):
    preview = reply(NORD, edit=lambda _, rows: setattr(rows[RATE][2], "font", Font(strike=True)))
    assert "struck out" in doubts(preview)


def test_a_request_that_is_not_filled_in_is_refused(reply):
    with pytest.raises(InputError, match="no price filled in"):
        reply({})


def test_filled_in_by_another_supplier_it_leaves_the_first_ones_deal_alone(reply, guessed):
    preview = reply(NORD, edit=lambda _, rows: setattr(rows["Supplier"][1], "value", "Acme"))
    after = taken(preview, guessed)
    assert "fits no option" in preview.warnings[0]
    assert after.options["neocloud"] == guessed.options["neocloud"]
    assert len(after.options) == len(guessed.options) + 1


def test_a_later_start_moves_the_go_live_and_charges_come_in_once(reply, guessed):
    cells = NORD | {"First month": date(2027, 12, 1), "One-off fees": 9000, "Other charges": 500}
    once = taken(reply(cells), guessed)
    option = taken(reply(cells, scenario=once), once).options["neocloud"]
    assert (option.contracts["order"].start, option.moves["serving"].go_live) == (12, 12)
    assert [(c.once, c.unit_price, c.last_month) for c in option.costs.values()] == [
        (0, pytest.approx(500 * 0.86), 35),
        (pytest.approx(9000 * 0.86), 0, None),
    ]


def test_a_price_to_buy_keeps_our_loan_and_leaves_the_lease_alone(reply, guessed):
    loan = {"kind": "loan", "months": 24, "rate": 0.06}
    scenario = with_values(guessed, {"options.buy.purchases.racks.financing": loan})
    after = taken(reply(BUY, supplier="Server maker", scenario=scenario), scenario)
    bought = after.options["buy"].purchases["racks"]
    assert (bought.price, bought.financing.to_data()) == (48_625, loan)
    before, now = (tcogui.report(s)["options"]["lease"]["present_cost"] for s in (scenario, after))
    assert now == before


def test_the_same_deal_in_another_option_gets_the_same_terms(reply, guessed):
    scenario = with_values(guessed, {"options.twin": guessed.options["neocloud"].to_data()})
    after = taken(reply(NORD, scenario=scenario), scenario)
    assert [after.options[key].contracts["order"].rate for key in ("neocloud", "twin")] == [4.2] * 2


def test_work_on_demand_can_be_answered_with_a_contract(reply):
    cells = {RATE: 2, "Term": 18, "Chips": 80, "Spend commitment": 100_000}
    after = taken(reply(cells, supplier="tpu", scenario=small()), small())
    option = after.options["move"]
    (contract,), (promise,) = option.contracts.values(), option.spend_commitments.values()
    assert (contract.start, contract.rate) == (option.moves["chat"].go_live, 2)
    assert [(each.months, each.amount) for each in promise.periods] == [(12, 100_000), (6, 50_000)]
    assert after.offers["tpu"].provider == promise.provider


def test_a_form_that_is_already_with_a_supplier_still_reads(guessed):
    preview = preview_of(Path(__file__).with_name("sent_earlier.csv"), guessed)
    assert (preview.questions, preview.warnings, doubts(preview)) == ([], [], "")
    assert taken(preview, guessed).options["neocloud"].contracts["order"].rate == 4.2
