import random
from pathlib import Path

import openpyxl
import pytest
from pytest import approx

from tcogui.common.errors import InputError
from tcogui.importers import prices
from tcogui.importers.preview import Request, State
from tcogui.scenario.editing import blank_scenario, with_values

FAULTS = Path(__file__).parents[1] / "faults"
QUOTE = """Supplier: Acme
Valid until 31 March 2027

Product,GPUs per node,Nodes,Term,Price per node-hour (USD),Upfront,Setup fee
H200,8,4,24 months,20.00,25%,5000
H200,8,,On demand,32.00,,
Onboarding,,,,1500,,
Total,,,,52,,
* Prices exclude tax
"""


def read(text, answers=None, scenario=None):
    return prices.read(Request(Path("quote.csv"), text, answers or {}, scenario))


def open_questions(preview):
    return [question.id for question in preview.questions if question.answer is None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("GPU,Price per GPU-second\nL4,0.0005", {"on_demand": 1.8}),
        ("GPU,Price per GPU per minute\nL4,0.05", {"on_demand": 3}),
        ("GPU,Price per GPU per 100 hours\nL4,250", {"on_demand": 2.5}),
        ("GPU,Price (cents per GPU-hour)\nL4,70", {"on_demand": 0.7}),
        ("GPU,Purchase price per GPU (k€)\nH200,30", {"purchase": 30000}),
        ("GPU,Purchase price per GPU (USD thousands)\nH200,30", {"purchase": 30000}),
        ("Model,Price $/M tokens\nLlama,3", {"token_price": 3}),
        ("accelerator,on_demand,spot,commit_1y\nh200,3,1,2", {"spot": 1, "commit_1y": 2}),
        ("GPU,Price per GPU-hour\nL4,２．５０", {"on_demand": 2.5}),
        ("GPU,Annual price per GPU\nL4,17520", {"on_demand": 2}),
        ("GPU,Price,Unit\n8x H200,11680,per node per month", {"on_demand": 2, "node_chips": 8}),
        ("GPU,Price,Unit\nL4,340,100 GPU hours", {"on_demand": 3.4}),
        ("GPU\tPrice\nH200\t£2.50/GPU/hr", {"on_demand": 2.5, "currency": "GBP"}),
        ("Instance,Price per hour\np5.48xlarge,80", {"on_demand": 10, "accelerator": "h100_sxm"}),
        ("GPU,Price per 8-GPU node per hour\nH200,24", {"on_demand": 3}),
        ("GPU,GPU count,Price per node-hour\nH200,8,24", {"on_demand": 3}),
        ("GPU,Term (years),USD/GPU/hr\nH200,3,2.10", {"commit_3y": 2.1}),
        (
            "GPU,1 year ($/GPU/month),3 years ($/GPU/month)\nL4,1460,730",
            {"commit_1y": 2, "commit_3y": 1},
        ),
        (
            "Prices in CHF per GPU-hour\nGPU,On-demand,Spot,1yr\nL4,3,1,2",
            {"spot": 1, "commit_1y": 2, "currency": "CHF"},
        ),
        (",Price per GPU-hour,\nGPU,Spot,36 months\nL4,1,2", {"spot": 1, "commit_3y": 2}),
        (
            "Produkt;GPUs pro Knoten;Laufzeit;Monatspreis pro Knoten (€)\nH200;8;12 Monate;11.680,00",
            {"commit_1y": 2, "currency": "EUR"},
        ),
        ("Modèle;Durée;Prix par GPU et par heure\nH200;3 ans;1,95 €", {"commit_3y": 1.95}),
        ("GPU,List price per GPU-hour,Discount\nL4,4.00,25%", {"on_demand": 3}),
        (
            "GPU,GPUs per node,Term,Price per node-hour,Upfront per node\nH200,8,1 year,8,70080",
            {"commit_1y": 2},
        ),
        ("Model,Price per 1K tokens\nLlama,0.002", {"token_price": 2}),
        ("GPU,Price per GPU-hour,Currency\nL4,$2,CAD", {"currency": "CAD"}),
        ("GPU,Price per GPU-hour,Valid until\nL4,2,31/03/2027", {"expires": "2027-03-31"}),
    ],
)
def test_units_terms_and_currencies(text, expected):
    preview = read(text)
    (offer,) = preview.data["offers"]
    assert {key: offer.get(key) for key in expected} == approx(expected)
    assert not open_questions(preview)


@pytest.mark.parametrize(
    ("text", "answer", "key", "value"),
    [
        ("GPU,Price per GPU\nL4,730", "month", "on_demand", 1),
        ("GPU,GPUs per node,Price per hour\nH200,8,24", "node", "on_demand", 3),
        ("GPU,Price per node-hour\nH200,24", "8", "on_demand", 3),
        ("GPU;Purchase price per GPU\nL4;6.400", ",", "purchase", 6400),
        ("GPU,Price per GPU-hour\nL4,730/month", "month", "on_demand", 1),
        ("GPU,Price per GPU-hour\nL4,2\nNVIDIA L4,3", "2", "on_demand", 3),
        ("GPU,Price per GPU-hour\nMystery,2", "b200", "accelerator", "b200"),
        ("GPU,Reserved per GPU-hour\nL4,2", "3 years", "commit_3y", 2),
        ("GPU,Price per GPU-hour (EUR)\nL4,£2", "GBP", "currency", "GBP"),
        ("Model,Input per 1M tokens,Output per 1M tokens\nLlama,1,4", "3", "token_price", 7),
    ],
)
def test_what_is_unclear_is_asked(text, answer, key, value):
    preview = read(text)
    assert preview.data["offers"] == []
    assert preview.rows[-1].state is State.IN_DOUBT
    (question,) = open_questions(preview)
    assert read(text, {question: answer}).data["offers"][0][key] == approx(value)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Price per GPU-hour (billed per second)", 2),
        ("Price per GPU-hour (billed monthly)", 2),
        ("Price per GPU-hour (min 100 hours)", 2),
        ("Price per GPU an hour", 2),
        ("Price per GPU-hour (8 hours a day)", 2),
        ("Price per GPU-hour (8-GPU node)", 2),
        ("Price per GPU-hour (support included)", 2),
        ("Hourly price per GPU, billed per month", 2),
        ("Monthly price per GPU, billed per hour", 2 * 730),
        ("Monthly price per GPU (720 hours)", 2 * 720),
        ("Each GPU's monthly price", 2 * 730),
        ("Price per hour (8 GPUs)", 2 * 8),
        ("Price for 8 GPUs per hour", 2 * 8),
        ("Price per 1,500 GPU-hours", 2 * 1500),
        ("Price per GPU", "200 per 100 hours"),
    ],
)
def test_an_aside_is_not_the_unit(heading, cell):
    (offer,) = read(f"GPU;{heading}\nH200;{cell}").data["offers"]
    assert offer["on_demand"] == approx(2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("GPU;Monthly price per GPU (min. 12 months)\nL4;1460", {"commit_1y": 2}),
        ("GPU;Term (months);Price per GPU-hour\nL4;3 YRS;2", {"commit_3y": 2}),
        ("GPU;Price per GPU-hour;Notes\nL4;2;Delivery in 3 months", {"on_demand": 2}),
        ("GPU;1 year per GPU-hour;Storage ($/GB/month)\nL4;2;0.1", {"on_demand": None}),
        ("Item;Purchase price per server\nDell, 2x Xeon, 8x H200;240000", {"purchase": 30000}),
        ("Item;Purchase price per server\n2 x EPYC H200 x8 32x 64GB;240000", {"purchase": 30000}),
        ("Item;Purchase price per server\nL4 x4;12000", {"purchase": 3000}),
        ("All prices in thousands of EUR\nGPU;Purchase price per GPU\nL4;3", {"purchase": 3000}),
        ("USD thousands\nGPU;Purchase price per GPU\nL4;3", {"purchase": 3000}),
        ("A deposit of 2 million EUR\nGPU;Purchase price per GPU\nL4;3000", {"purchase": 3000}),
        ("Prices to the nearest cent\nGPU;Price per GPU-hour\nL4;2", {"on_demand": 2}),
        ("GPU;Purchase price per GPU (TEUR)\nL4;3", {"purchase": 3000, "currency": "EUR"}),
        ("GPU;Purchase price per GPU (INR lakh)\nL4;3", {"purchase": 300_000}),
        ("GPU;Price;Unit\nL4;250;cents per GPU-hour", {"on_demand": 2.5}),
        ("Model;Price;Unit;Currency\nLlama;3;1 million tokens;USD", {"token_price": 3}),
        ("Valid from 1 March 2027\nGPU;Price per GPU-hour\nL4;2", {"expires": None}),
        ("1 March 2027, valid for 60 days\nGPU;Price per GPU-hour\nL4;2", {"expires": None}),
    ],
)
def test_the_words_around_a_price(text, expected):
    (offer,) = read(text).data["offers"]
    assert {key: offer.get(key) for key in expected} == approx(expected)


@pytest.mark.parametrize("prepaid", ["12.25% upfront", "12.25% paid upfront", "upfront 12.25%"])
def test_a_term_and_its_prepaid_share(prepaid):
    text = f"GPU;Term;Quantity;Price per GPU-hour\nL4;1.25 years, {prepaid};8;2"
    (contract,) = read(text).data["contracts"]
    assert (contract["months"], contract["prepaid"]) == approx((15, 0.1225))


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"GPU;Purchase price per GPU\nL4;{cell}"
            for cell in ("3 thousand", "3 TEUR", "3 TSD", "₹3 lakh", "15%", "2.50 or 3.00", "2/3")
        ),
        *(
            f"GPU;Term;Price per GPU-hour\nL4;{term};2"
            for term in ("1 year 6 months", "12-36 months", "3 months notice, 24 months")
        ),
        *(f"GPU;Price per GPU-hour\n{chip};2" for chip in ("H100 / H200", "H200 MIG", "1/2 L4")),
        "GPU;Price per GPU-hour (per 8-GPU node)\nL4;2",
        "GPU;Price per GPU-hour or per month\nL4;2",
        "Supplier: Nuage S.A.S.\nGPU;Price per GPU\nL4;1460",
        "Item;Purchase price per server\nH200 server, 2x Xeon, 32x 64GB RAM;240000",
        "GPU;Term;Quantity;Price per GPU-hour\nL4;1 year;4 x 8;2",
        "GPU;Term;Price per GPU-hour;Upfront\nL4;1 year;2;3 months",
        "GPU;Term;Price per GPU-hour;Upfront\nL4;1 year;2;0.25",
        "GPU;Price per GPU-hour;Discount\nL4;4;$1.50",
    ],
)
def test_what_reads_two_ways_stays_out(text):
    preview = read(text)
    assert (preview.data["offers"], preview.rows[-1].state) == ([], State.IN_DOUBT)


def test_an_ambiguous_date_is_asked():
    text = "GPU,Price per GPU-hour,Valid until\nL4,2,03/04/2027"
    assert open_questions(read(text)) == ["dates"]
    assert read(text, {"dates": "dmy"}).data["offers"][0]["expires"] == "2027-04-03"


def test_clear_rows_come_in_beside_doubtful_ones():
    preview = read("GPU,Price per GPU-hour\nL4,2\nL4,3\nB200,on request\nT4,0\nL40S,1-2\nH100,4")
    assert [offer["accelerator"] for offer in preview.data["offers"]] == ["h100_sxm"]
    assert sum(row.state is State.IN_DOUBT for row in preview.rows) == 5
    assert "“H100” is read as H100 SXM." in preview.warnings


def test_unknown_columns_can_be_named():
    answers = {"column.b": "price", "period.b": "hour"}
    assert read("A,B\nL4,2", answers).data["offers"][0]["on_demand"] == 2


def test_contracts_and_fees_go_to_the_chosen_option():
    before = blank_scenario()
    preview = read(QUOTE, {"option": "(new)"}, before)
    assert len(preview.rows) == 8
    after = with_values(before, preview.changes(before))
    offer, option = after.offers["acme_h200_sxm"], after.options["acme_h200_sxm"]
    assert (offer.on_demand, offer.rates["commit_24m"].price, offer.expires) == (
        4,
        2.5,
        "2027-03-31",
    )
    (contract,) = option.contracts.values()
    assert (contract.chips, contract.months, contract.rate, contract.prepaid) == (32, 24, 2.5, 0.25)
    assert [cost.once for cost in option.costs.values()] == [5000, 1500]
    source = after.sources["offers.acme_h200_sxm.on_demand"]
    assert (source.basis, source.source) == ("quoted", "quote.csv, Row 6")
    again = with_values(after, read(QUOTE, {"option": "stay"}, after).changes(after))
    assert (len(again.offers), len(again.options["stay"].contracts)) == (1, 1)


def test_chip_ids_are_reused_and_the_limit_is_kept():
    preview = read("GPU,Price per GPU-hour\nTPU v6e,2")
    one = with_values(blank_scenario(), {"offers.a": {"accelerator": "v6e"}})
    assert with_values(one, preview.changes(one)).offers["tpu_v6e_trillium"].accelerator == "v6e"
    with pytest.raises(InputError, match="5,000"):
        preview.changes(with_values(one, {f"offers.o{n}": {} for n in range(4999)}))


def test_sheets_and_currency_formats(tmp_path):
    book = openpyxl.Workbook()
    for name, price in (("Spot", 1.125), ("1 year", "2,50")):
        sheet = book.create_sheet(name)
        sheet.append(["GPU", "Price per GPU-hour"])
        sheet.append(["L4", price if name == "Spot" else f"{price} €"])
        sheet["B2"].number_format = "[$€-407] #,##0.00"
    book.save(tmp_path / "q.xlsx")
    (offer,) = prices.read(Request(tmp_path / "q.xlsx")).data["offers"]
    assert (offer["spot"], offer["commit_1y"], offer["currency"]) == (1.125, 2.5, "EUR")


def test_the_decimal_mark_is_decided_for_the_column():
    offers = prices.read(Request(next(FAULTS.glob("05*")))).data["offers"]
    assert [offer["purchase"] for offer in offers] == approx([31000, 10312.7, 6400, 980.5])


def test_formulas_without_values_are_named():
    preview = prices.read(Request(next(FAULTS.glob("08*"))))
    assert [offer["on_demand"] for offer in preview.data["offers"]] == [1.5]
    assert [row.reason[:2] for row in preview.rows if row.state is State.IN_DOUBT] == ["E2", "E3"]


def test_damage_gives_an_error_or_a_valid_edit(tmp_path):
    chance, scenario, imported = random.Random(6), blank_scenario(), 0
    files = [QUOTE.encode(), *(path.read_bytes() for path in sorted(FAULTS.glob("0[34568]*")))]
    junk = [b"", b",", b'"', b"\n", b"0", b"-", b"\0", b"\xff", b"9" * 400, b"1e308", b"%", b";"]
    for _ in range(500):
        content = bytearray(chance.choice(files))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(content))
            content[at : at + chance.randint(0, 5)] = chance.choice(junk)
        (tmp_path / "f").write_bytes(content)
        try:
            preview = prices.read(Request(tmp_path / "f", None, {"option": "(new)"}, scenario))
            changes = preview.changes(scenario)
        except InputError as error:
            assert str(error).endswith(".")
        else:
            imported += bool(with_values(scenario, changes).offers)
    assert 100 < imported < 500


def test_a_fee_does_not_hide_a_missing_price():
    assert read("GPU,Price per GPU-hour,Setup fee\nL4,2,5\nT4,,5").rows[-1].state is State.IN_DOUBT
