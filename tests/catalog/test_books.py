from pathlib import Path

import pytest

from tcogui.catalog.books import catalog_book, open_book, save_book, token_book, with_entries
from tcogui.catalog.updates import changes_of, propose
from tcogui.common.errors import InputError
from tcogui.scenario.editing import about, blank_scenario, with_values
from tests.support import case

BOOK = Path(__file__).parent / "format_1.tcobook"
KEY = "offers.lambda_h100_sxm.on_demand"


def with_lambda(changes):
    entries = [e for e in catalog_book().entries if e.offer.name == "Lambda H100 SXM"]
    return with_values(with_entries(blank_scenario(), entries)[0], changes)


def test_a_book_of_format_1_opens_whole():
    scenario, (key,) = with_entries(blank_scenario(), open_book(BOOK).entries)
    (offer,) = scenario.offers.values()
    assert (offer.on_demand, offer.region, offer.expires) == (3.5, "Frankfurt", "2027-03-31")
    assert (offer.rates["24_months"].price, offer.rates["24_months"].months) == (2.25, 24)
    assert scenario.sources[f"{key}.on_demand"].source == "Quote 17"
    assert not scenario.sources[f"{key}.rates.24_months.price"].confirmed


def test_a_book_names_its_currency_and_holds_nothing_but_prices(tmp_path):
    path = tmp_path / "ours.tcobook"
    save_book(case("migration", {"finance.currency": "EUR", "notes": "Secret"}), path)
    assert "Secret" not in path.read_text() and "workloads" not in path.read_text()
    assert [entry.offer.currency for entry in open_book(path).entries] == ["EUR", "EUR"]
    proposal = propose(case("migration", {"offers.gpu.on_demand": 9}), open_book(path))
    assert proposal.updates == [] and "listed in EUR" in proposal.skipped[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04", "not a price book. Choose a .tcobook file"),
        (b"[]", "not a price book"),
        (BOOK.read_bytes()[:200], "ends too early"),
        (b'{"format": 99}', "newer tcogui"),
        (b'{"format": 1}', "holds no prices"),
        (BOOK.read_bytes().replace(b"3.5", b"-1"), "offers.acme.on_demand: It is -1"),
    ],
)
def test_a_bad_book_names_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.tcobook").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.tcobook.*{cause}"):
        open_book(tmp_path / "bad.tcobook")


def test_the_whole_catalog_can_be_added_and_then_needs_no_update():
    scenario, _ = with_entries(blank_scenario(), catalog_book().entries)
    proposal = propose(scenario, catalog_book())
    assert (proposal.updates, proposal.skipped) == ([], [])


@pytest.mark.parametrize(
    ("source", "caution"),
    [
        ({"basis": "published", "date": "2020"}, ""),
        ({"basis": "published", "date": "2999"}, "Yours is newer"),
        ({"basis": "quoted", "date": "2020"}, "Yours is a quote"),
        ({"basis": "measured", "date": "2020"}, "Yours has its own source"),
        (None, "Yours was typed"),
    ],
)
def test_only_an_older_list_price_is_updated_by_default(source, caution):
    listed = with_lambda({})
    scenario = with_lambda({KEY: 1} | ({about("sources", KEY): source} if source else {}))
    (update,) = propose(scenario, catalog_book()).updates
    assert (update.old, update.caution) == (1, caution)
    assert with_values(scenario, changes_of([update])) == listed


def test_a_token_price_brings_its_input_price_date_and_credit():
    (entry,) = [e for e in token_book().entries if e.offer.name == "Groq llama-3.3-70b-versatile"]
    scenario, (key,) = with_entries(blank_scenario(), [entry])
    (offer,) = scenario.offers.values()
    prices = offer.token_price, offer.input_token_price, offer.cached_token_price
    assert prices == (0.79, 0.59, None)
    source = scenario.sources[f"{key}.input_token_price"]
    assert source.date == "2025-08-12" and "genai-prices (MIT)" in source.note
    everything, _ = with_entries(blank_scenario(), token_book().entries)
    proposal = propose(everything, token_book())
    assert (proposal.updates, proposal.skipped) == ([], [])
