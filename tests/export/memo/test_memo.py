import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

import tcogui
from tcogui.cli import main
from tests.small import MIGRATION, contract, purchase, small, training
from tests.support import CASES, ROOT, case

EXAMPLES = sorted((ROOT / "data/examples").glob("*.tco"))
HEADINGS = (
    "Decision",
    "options compared",
    "Cumulative cost",
    "Bridge",
    "fiscal year",
    "Open gates",
)
LAST_HEADINGS = ("Evidence", "Unconfirmed figures", "Approvers")


def text_of(path):
    pages = PdfReader(path).pages
    assert 1 <= len(pages) <= 4
    for page in pages:
        assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842)
        assert not page.images
    return " ".join(" ".join(page.extract_text() for page in pages).split())


@pytest.fixture
def memo(qapp, tmp_path):
    def written(scenario):
        tcogui.export_memo(scenario, tmp_path / "memo.pdf")
        return text_of(tmp_path / "memo.pdf")

    return written


@pytest.fixture
def pages(memo, tmp_path):
    def written(scenario):
        memo(scenario)
        return [" ".join(p.extract_text().split()) for p in PdfReader(tmp_path / "memo.pdf").pages]

    return written


def crowded():
    """As many options, and texts as long, as a scenario may have."""
    long = "Wide words, many more of them " * 400
    changes = {"title": long[:300], "record.reasons": long[:10_000], "record.author": long[:300]}
    changes |= {"finance.horizon_months": 120, "record.status": "approved"}
    scenario = tcogui.load(EXAMPLES[0])
    models = [option.to_data() for option in scenario.options.values()]
    gates = {f"g{n}": {"name": long[:300], "owner": long[:300]} for n in range(30)}
    for n, key in enumerate([*scenario.options, *(f"o{n}" for n in range(20))][:20]):
        name = f"{long[:290]} no. {n}"
        changes[f"options.{key}"] = {**models[n % len(models)], "name": name, "gates": gates}
        changes[f"record.rejections.{key}"] = long[:2000]
        changes[f"record.approvers.a{n}"] = {"name": long[:300], "role": long[:300]}
    return tcogui.with_values(scenario, {**changes, "record.decision": "o3"})


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_has_every_section(memo, path):
    text = memo(tcogui.load(path))
    assert [heading for heading in (*HEADINGS, *LAST_HEADINGS) if heading not in text] == []
    if "gemma" in path.stem:
        assert "loss calculation" in text


def test_figures_and_users_text(memo):
    # 8 chips for 8,760 hours at $4.
    changes = {"finance.discount_rate": 0, "workloads.work.chip_hours": 5840}
    changes |= {"title": "<b>R&D</b> =2+2", "options.stay.gates.legal": {"name": "Legal review"}}
    changes["record.approvers.cfo"] = {"name": "<i>A</i> &amp; B", "signed": "2027-03-31"}
    text = memo(case("rental", changes))
    assert "FY2027 Jan 2027 to Dec 2027 $280k $0 $280k $280k" in text
    assert "<b>R&D</b> =2+2" in text and "<i>A</i> &amp; B 31 March 2027" in text
    assert "Subject to 1 open condition: Legal review" in text
    assert "cut for space" not in text


def test_the_most_crowded_scenario_fits_and_says_what_is_cut(pages):
    found = pages(crowded())
    text = " ".join(found)
    headings = (*HEADINGS, *LAST_HEADINGS, "Options rejected")
    assert [heading for heading in headings if heading not in text] == []
    first = (
        "against the recommendation: it costs",
        "Dates",
        "What we do",
        "reverse it",
        "open gate is",
    )
    assert [words for words in first if words not in found[0]] == []
    assert "more, cut for space" in text and "the scenario has it in full" in text


def test_page_1_has_every_date_that_binds(pages):
    changes = {f"{MIGRATION}.start": 4, "offers.tpu.expires": "2027-02-15"}
    changes["contracts.old"] = contract(notice_date="2027-11-30")
    changes["options.stay.contracts.more"] = contract(chips=8, start=9, months=1)
    first = pages(small(changes))[0]
    assert "First deadline 15 February 2027" in first
    assert "Decide by 31 August 2027, the day before “more” starts." in first
    assert "To keep “move” open, decide by 15 February 2027, when the quote for “tpu”" in first
    assert "Give any notice by 30 November 2027" in first


def test_page_1_says_what_is_bought_and_the_years_split_opex_from_capex(pages):
    changes = {"offers.gpu.provider": "Acme", "record.decision": "stay"}
    changes["options.stay.purchases.p"] = purchase(price=3000, life_months=24, maintenance=0.1)
    changes["options.stay.purchases.p.seller"] = "Dell"
    changes["options.stay.contracts.c"] = contract(chips=8, start=13, months=12)
    first, second, *_ = pages(small(changes))
    assert "Buy 80 H100 chips from Dell for $240k, in service in Jan 2027." in first
    assert "Commit to 8 H100 chips from Acme for 12 months from Jan 2028, at $3.00 a" in first
    # The contract is 8 x 8,760 x $3 = $210,240 more.
    assert " $240k $450k $240k $240k at signing $0 " in first
    # 10% a year to maintain, and half of the price depreciated.
    assert "Dec 2027 $24k $240k $264k $144k" in second


def test_chips_cover_no_peak_after_their_contract_ends(pages):
    # 80 chips are needed, and growth fills 96 only after 12 x log2(1.2) = 3.2 months.
    changes = {"contracts.old": contract(chips=96, months=3), "workloads.chat.growth": 1}
    assert "They cover every peak until Mar 2027." in pages(small(changes))[0]


def test_page_1_says_when_the_fleet_is_full_and_who_owns_a_speed(pages):
    # 64 of 80 chips are busy. Doubling yearly, that passes 80 after 12 x log2(1.25) = 3.9 months.
    changes = {"workloads.work.growth": 1, "record.last_invoice": 100_000}
    changes['sources."workloads.work.speed.v6e"'] = {"basis": "measured", "owner": "Ops"}
    first = pages(case("stranded", changes))[0]
    assert "on contract until Feb 2028, are 80% busy in Jan 2027" in first
    assert "first fills them in May 2027" in first
    assert "grows 100% a year" in first and "0.8× (measured, owner Ops)" in first
    assert "$175,200 on contract: $75,200 (75.2%) above the invoice" in first
    assert "Warning: In place › Last month's invoice" in first


def test_linked_figures_are_named_once(pages):
    # At -90% a year the rent soon falls below the contract's fixed rate.
    keys = ["offers.gpu.drift", "offers.tpu.drift"]
    changes = {f'ranges."{key}"': {"low": -0.9, "high": 0, "group": "market"} for key in keys}
    changes |= {f'sources."{key}"': {"confirmed": False} for key in keys}
    changes["options.stay.contracts.c"] = contract()
    first, *later = pages(small(changes))
    assert "could reverse it: Price trend, linked in 2 places." in first
    assert " ".join(later).split("Unconfirmed figures")[1].count("Price trend") == 1


def test_what_ifs_have_every_options_cost(memo):
    # 80 chips for 24 months at $4; or 6 months of that, 18 of 100 chips, and $1,000 of fees.
    changes = {"finance.discount_rate": 0, "offers.tpu.node_chips": 4}
    changes["what_ifs.w"] = {"name": "Cheap", "values": {"offers.tpu.on_demand": 2}}
    text = memo(small(changes))
    assert "As it stands $5.61M $6.66M" in text and "Cheap $5.61M $4.03M" in text


def test_a_rejection_is_listed_only_with_a_reason_beyond_cost(memo):
    assert "Options rejected" not in memo(small())
    assert "Too new" in memo(small({"record.rejections.move": "Too new"}))


def test_an_unconfirmed_figure_is_listed(memo):
    text = memo(case("rental", {'sources."finance.discount_rate"': {"confirmed": False}}))
    assert "Discount rate 10% a year" in text.split("Unconfirmed figures")[1]


def test_with_no_eligible_option(memo):
    failed = case("rental", {"options.stay.gates.legal": {"status": "fail"}})
    assert "No option is eligible" in memo(failed)


def test_the_command_needs_no_display(tmp_path):
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in screens}
    command = [sys.executable, "-m", "tcogui", "export", CASES / "rental.tco", tmp_path / "m.PDF"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    assert "Plain rental" in text_of(tmp_path / "m.PDF")


@pytest.mark.parametrize(
    ("name", "more", "said"),
    [("m.pdf", ["--supplier", "AWS"], "is a workbook"), ("no/m.pdf", [], "folder does not exist")],
)
def test_a_refusal_leaves_nothing_behind(qapp, tmp_path, capsys, name, more, said):
    assert main(["export", str(CASES / "rental.tco"), str(tmp_path / name), *more]) == 2
    assert said in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_reversal_among_the_widest_names_keeps_its_spread_on_page_1(pages):
    scenario = crowded()
    changes = {f"options.{key}.name": f"{'W' * 290} {key}"[:300] for key in scenario.options}
    changes["record.decision"] = None
    first = pages(tcogui.with_values(scenario, changes))[0]
    said = ("best on average", "As entered", "eight outcomes of ten", "Dates", "open gate is")
    assert [words for words in said if words not in first] == []


def test_a_price_along_the_trend_is_called_a_forecast(pages):
    changes = {"offers.gpu.drift": -0.1, "offers.gpu.purchase": 1000, "record.decision": "stay"}
    changes["options.stay.purchases.now"] = purchase(price=None)
    changes["options.stay.purchases.later"] = purchase(price=None, in_service=13)
    changes["options.stay.contracts.c"] = contract(start=13, months=12, rate=None, plan="commit_1y")
    first = pages(small(changes))[0]
    # A year on, 80 x $1,000 and $3 are a tenth less.
    assert "for $80k, in service in Jan 2027" in first
    assert "at a forecast price of $72k, in service in Jan 2028" in first
    assert "at a forecast price of $2.70 a chip-hour" in first


@pytest.mark.parametrize(
    ("first_month", "said"),
    [
        (3, "50% busy in Jan 2027, between training runs, and 75% in Mar 2027, with a run."),
        (1, "75% busy in Jan 2027, with a training run, and 50% in Feb 2027, without one."),
    ],
)
def test_the_fleet_is_given_with_and_without_a_training_run(pages, first_month, said):
    # Serving keeps 80 chips busy. A run takes 40: 40 x 730 x 3,600 x 1,000 tokens.
    run = training(billion_tokens=105.12, speed={"h100": 1000}, first_month=first_month)
    changes = {"workloads.run": run | {"duration_months": 1}, "contracts.old": contract(chips=160)}
    assert said in pages(small(changes))[0]


def test_unconfirmed_figures_have_their_ranges_and_fill_the_room(memo):
    keys = [f"options.stay.contracts.c{n}" for n in range(14)]
    changes = {key: contract(chips=8) for key in keys}
    changes |= {f'sources."{key}.rate"': {"confirmed": False} for key in keys}
    changes[f'ranges."{keys[0]}.rate"'] = {"low": 2.5, "high": 3.5}
    listed = memo(small(changes)).split("Unconfirmed figures")[1]
    assert "only within its range" in listed and "$2.50 to $3.50" in listed
    assert listed.count("Agreed rate") == 14


def test_prepaid_at_risk_and_leases_are_named(memo):
    # A quarter of 80 x 730 x 24 x $3.
    text = memo(small({"contracts.old": contract(prepaid=0.25), "offers.gpu.provider": "Acme"}))
    assert "If the supplier fails Up to $1.05M is prepaid to Acme" in text
    assert "A contract counts as opex unless it is marked as a lease." in text


def test_a_lease_has_its_gain_its_payments_and_the_budget_of_a_chosen_what_if(memo):
    dear = {"options.loan.purchases.racks.financing.rate": 0.24}
    changes = {"what_ifs.dear": {"name": "Dear money", "values": dear, "exported": True}}
    text = memo(case("loan", {**changes, "record.decision": "loan"}))
    assert "Gain from borrowing" in text and "$80k at signing" in text
    assert text.count("Dear money −$") == 1 + 1  # in EBIT and in cash; EBITDA bears nothing
    assert (
        "baseline"
        not in text.partition("The options compared")[2].partition("Committed first is")[0]
    )
