"""Sheets as their readers see them, checked against themselves. All the prices are made up."""

import random

import pytest

from tcogui.common.errors import InputError
from tests.importers.prices.support import FAULTS, asked, clear, doubts, quote, rates

HOURLY = "Price per GPU-hour (USD)"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("merged_term.xlsx", [("h100_sxm", "commit_3y", 2.45), ("h200", "commit_3y", 3.15)]),
        ("footer_cad.csv", [("h100_sxm", "commit_3y", 3.45), ("h200", "commit_3y", 4.15)]),
        ("x86_as_count.csv", [("h100_sxm", "on_demand", 24 / 8)]),
        ("term_from_note.csv", [("b200", "on_demand", 5.5), ("h200", "on_demand", 3.5)]),
        ("hr_heading.csv", [("h100_sxm", "on_demand", 2.5), ("h100_sxm", "spot", 1.2)]),
        ("prices_taken_for_log.csv", [("h100_sxm", "on_demand", 6.88)]),
        ("quote.ods", [("h100_sxm", "commit_1y", 2.45), ("h200", "commit_3y", 3.15)]),
        # 10 + 26 × 0.03 + 234 × 0.002.
        ("google_prices_vertex_overwrites_host.csv", [("h100_sxm", "on_demand", 11.248)]),
        (
            "skypilot_h100_pcie.csv",
            [("h100_pcie", "on_demand", 2.5), ("h100_sxm", "on_demand", 3.5)],
        ),
        (
            "skypilot_gcp_new_chips.csv",
            [
                ("tpu_v7", "on_demand", 48 / 4),
                ("tpu_v7", "spot", 20 / 4),
                ("rtx_pro_6000", "on_demand", 1.1 + 3.4),
                ("rtx_pro_6000", "spot", 0.4 + 1),
                ("b200", "on_demand", 128 / 8),
                ("b200", "spot", 40 / 8),
            ],
        ),
        (
            "aws_prices_capacity_block_zero.csv",
            [("h100_sxm", "on_demand", 56 / 8), ("h100_sxm", "commit_1y", (16 + 16) / 8)],
        ),
    ],
)
def test_what_a_file_makes_plain_comes_in_unasked(name, expected):
    assert rates(clear(quote(FAULTS / name))) == expected


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [("merged_term.xlsx", "provider", "Nebula"), ("footer_cad.csv", "currency", "CAD")],
)
def test_a_merged_cell_and_a_footer_hold_for_every_row(name, key, value):
    assert [offer[key] for offer in quote(FAULTS / name).data["offers"]] == [value, value]


def test_hidden_and_struck_rows_wait_for_an_answer():
    path, shown = FAULTS / "hidden_rows.xlsx", {2.9, 3.5}
    assert asked(quote(path)) == ["hidden_rows", "struck"]
    assert {rate for *_, rate in rates(quote(path))} == shown
    answered = clear(quote(path, {"hidden_rows": "use", "struck": "leave"}))
    assert {rate for *_, rate in rates(answered)} == {*shown, 1.6}


@pytest.mark.parametrize(
    ("name", "question"),
    [("part_of_chip_by_memory.csv", "chip.a100_20_gb"), ("stray_byte.csv", "currency.unreadable")],
)
def test_what_cannot_be_known_is_asked(name, question):
    preview = quote(FAULTS / name)
    assert (asked(preview), rates(preview)) == ([question], [])


def test_a_row_marked_as_expired_waits_for_an_answer(tmp_path):
    path = tmp_path / "quote.csv"
    path.write_text(f"GPU,{HOURLY},Status\nH100,1.9,Expired\nH200,3.5,Current")
    assert (asked(quote(path)), rates(quote(path))) == (["lapsed"], [("h200", "on_demand", 3.5)])
    assert [rate for *_, rate in rates(quote(path, {"lapsed": "use"}))] == [1.9, 3.5]


def test_a_history_gives_each_offers_newest_price_after_one_question():
    path = FAULTS / "long_price_history.csv"
    (question,) = asked(quote(path))
    # The file's last four rows.
    newest = [3.056, 3.172, 3.341, 3.022]
    assert [r for *_, r in rates(clear(quote(path, {question: "median_price_hr"})))] == newest


@pytest.mark.parametrize("seed", range(3))
def test_the_newest_price_holds_in_whatever_order_the_rows_stand(seed):
    rows = [f"2026-03-{day:02},H200,{2 + day / 100:.2f}" for day in range(1, 29)]
    random.Random(seed).shuffle(rows)
    text = "\n".join([f"Date,GPU,{HOURLY}", *rows])
    assert rates(clear(quote(text))) == [("h200", "on_demand", 2.28)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("TPU,Chips,Price per slice-hour\nv5e-8,8,9.60", [1.2]),
        ("gpu,price,period\nH100,2.5,hour\nH200,2190,month", [2.5, 3]),
        (
            "Cloud,GPU,GPUs,On-demand,Per-GPU,Spot,Name\nAWS,H100,8,28.10,3.51,12,p5.48xlarge",
            [3.5125, 1.5],
        ),
        (f"{HOURLY},H200,B200\nOn demand,3.50,5.50\n12 months,3.00,", [3.5, 3, 5.5]),
        ("Provider,H200 ($/hr),L40S ($/hr)\nAcme,2.5,1.1\nBeta,N/A,1.2", [2.5, 1.1, 1.2]),
        ("Plan,vCPUs,PRICE/GPU/HR*\n8x NVIDIA H100 SXM,208,$2.99", [2.99]),
        ("| GPU | Price per GPU/hour |\n|---|---:|\n| **H200** | **$1.99** |", [1.99]),
        (f"GPU,{HOURLY},Spot\nH200,3.5,Contact sales", [3.5]),
        (f"Name,GPUs,{HOURLY}\nL4,1,0.8\nSmall,0,0.1", [0.8]),
        (f"GPU,{HOURLY}\nH200,2.519\nB200,4.100", [2.519, 4.1]),
        ("GPU,Price per hour\nH200,$28.00\nPrices are per 8-GPU node", [3.5]),
        # 64 × 3 × 730, and 12 times that. Then one chip's month.
        (f"GPU,Qty,Term,{HOURLY},Monthly cost\nH200,64,12 months,3.00,140160", [3]),
        (f"GPU,Qty,Term,{HOURLY},Amount\nH200,64,12 months,3.00,1681920", [3]),
        (f"GPU,Qty,Term,{HOURLY},Monthly cost\nH200,64,12 months,3.00,2190", [3]),
        (f"GPU,List price,Discount,{HOURLY}\nH200,4.00,25%,3.00", [3]),
        (f"GPU,GPUs,{HOURLY}\nH200,64,3\nB200,32,5\nTotal GPUs: 96", [3, 5]),
        ("Item;Purchase price per server\n8x H200, 2x Xeon 8568Y+;240000", [30_000]),
    ],
)
def test_layouts_that_need_no_answer(text, expected):
    assert [rate for *_, rate in rates(clear(quote(text)))] == expected


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("GPU;On demand per GPU-hour;Spot per GPU-hour\nH200;2.519;1.250", "decimal."),
        ("GPU,Price per GPU-hour (KRW)\nH200,4.500", "decimal."),
        (f"GPU,{HOURLY}\nAlpha,1\nBeta,2\nGamma,3\nL4,1", "unknown_chips"),
        (f"GPU,{HOURLY}\nL4,1\nL4,1.1\nH200,3\nH200,4\nB200,5\nB200,6", "conflicts"),
        (f"GPU,{HOURLY}\nH200,0.03\nB200,95", "unlikely"),
        ("GPU,GPUs per node,Price per node-hour,Price per GPU-hour\nH200,8,28,3.9", "check."),
        (f"GPU,List price,Discount,{HOURLY}\nH200,4.00,25%,2.00", "net_price"),
        (f"GPU,VRAM,{HOURLY}\nH100,80 GB,2.50\nH100,10 GB,0.50", "chip.h100_10_gb"),
        (f"GPU,Qty,Term,{HOURLY},Amount\nH200,64,12 months,3.00,1000000", "totals"),
        # The total is that of 64 chips.
        (f"GPU,GPUs,Term,{HOURLY},Total\nH200,8,24 months,2.50,2803200", "totals"),
    ],
)
def test_like_doubts_are_one_question(text, question):
    (only,) = asked(quote(text))
    assert only.startswith(question)


def test_one_decimal_mark_serves_every_column():
    text = "GPU;On demand per GPU-hour;Spot per GPU-hour\nH200;2.519;1.250"
    answered = quote(text, dict.fromkeys(asked(quote(text)), "."))
    assert [rate for *_, rate in rates(clear(answered))] == [2.519, 1.25]


# 64 × 2.50 × 730 × 24 and 32 × 4 × 730 × 24, with 20% tax.
ORDER = [
    f"Item,Qty,Term (months),{HOURLY},Total",
    "H200,64,24,2.50,2803200",
    "B200,32,24,4.00,2242560",
    "Subtotal,96,,,5045760",
    "VAT 20%,,,,1009152",
    "Total,,,,6054912",
]


def test_totals_that_agree_raise_no_doubt():
    assert len(clear(quote("\n".join(ORDER))).data["contracts"]) == 2


@pytest.mark.parametrize("lost", [1, 2])
def test_a_total_shows_a_missing_row(lost):
    (doubt,) = doubts(quote("\n".join(ORDER[:lost] + ORDER[lost + 1 :])))
    assert "and not to 5045760" in doubt


def test_each_subtotal_is_of_its_own_rows():
    rows = [ORDER[0], ORDER[1], "Subtotal,,,,2803200", ORDER[2], "Subtotal,,,,2242560"]
    clear(quote("\n".join([*rows, "Total,,,,5045760"])))
    assert len(doubts(quote("\n".join([*rows, "Total,,,,5945760"])))) == 1


def test_a_total_in_a_footer_is_checked():
    (doubt,) = doubts(quote("\n".join([*ORDER[:2], "Total contract value: $3,504,000"])))
    assert "comes to 2,803,200.00" in doubt


def test_a_count_of_chips_is_checked():
    (doubt,) = doubts(quote("\n".join([*ORDER[:2], "Total GPUs: 96"])))
    assert "do not come to 96 chips" in doubt


@pytest.mark.parametrize("heading", ["Margin", "Power surcharge"])
def test_no_column_of_money_is_passed_over_in_silence(heading):
    warnings = quote(f"GPU,{HOURLY},{heading}\nH200,3.00,$0.20").warnings
    assert any(f"“{heading}”" in warning and "in no price" in warning for warning in warnings)


def test_the_other_lines_of_a_hardware_quote_are_asked_about_once():
    text = (
        "Description;Qty;Unit price;Extended price\nServer, 8x H200;4;310000;1240000\n"
        "ProSupport 3 years;4;12000;48000\nInfiniBand switch;2;25000;50000\nShipping;1;2000;2000\n"
        "Total;;;1340000"
    )
    answers = {"period.unit_price": "purchase"}
    assert asked(quote(text, answers)) == ["other_lines"]
    preview = clear(quote(text, answers | {"other_lines": "fees"}))
    assert rates(preview) == [("h200", "purchase", 310_000 / 8)]
    assert [fee["amount"] for fee in preview.data["fees"]] == [48_000, 50_000, 2_000]


@pytest.mark.parametrize(
    ("source", "answers"),
    [
        (
            FAULTS / "hr_heading.csv",
            {"period.on_demand_hr": "hour", "period.spot_price_hr": "hour"},
        ),
        (FAULTS / "long_price_history.csv", {"decimal.min_price_hr": "."}),
        (FAULTS / "stray_byte.csv", {"currency": "EUR"}),
        (f"{HOURLY},H200,B200\nOn demand,3.50,5.50", {"column.column_2": "price"}),
    ],
)
def test_answers_to_an_earlier_releases_questions_are_accepted(source, answers):
    taken = {question.id: question.answer for question in quote(source, answers).questions}
    assert answers.items() <= taken.items()


def test_a_mistyped_answer_is_refused():
    with pytest.raises(InputError, match="There is no question"):
        quote(FAULTS / "hr_heading.csv", {"period.on_demnd_hr": "hour"})
