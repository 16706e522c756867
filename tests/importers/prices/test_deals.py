"""Quotes as suppliers word them. All the figures are made up."""

import random
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from pytest import approx

from tcogui.importers import prices
from tcogui.importers.preview import Request, State

MUNICH = Path(__file__).parents[3] / "data" / "tutorial"
# 100 chips at $2 are $146,000 a month, and $3,504,000 over the term.
FLAT = "GPU,GPUs,Term,Price per GPU-hour (USD)\nH200,100,24 months,2.00\n\n"


def read(text, answers=None):
    return prices.read(Request(Path("quote.csv"), text, answers or {}))


def doubts(preview):
    return [row.details for row in preview.rows if row.state is State.IN_DOUBT]


def clear(preview):
    assert not doubts(preview)
    assert all(question.answer is not None for question in preview.questions)
    return preview.data


def schedule(contract):
    phases = contract.get("phases") or [{"months": contract["months"], "share": 1, "level": 1}]
    return [
        (
            p["months"],
            round(p["share"] * contract["chips"]),
            round(p["level"] * contract["rate"], 6),
        )
        for p in phases
    ]


def tranches(data):
    return [(each["amount"], each["first_month"], each["expires"]) for each in data["credits"]]


def periods(data):
    return [
        [(p["months"], p["amount"]) for p in each["periods"]] for each in data["spend_commitments"]
    ]


def test_a_savings_plan_with_an_effective_rate():
    data = clear(prices.read(Request(MUNICH / "q1_aws.xlsx")))
    (contract,), (offer,) = data["contracts"], data["offers"]
    expected = {"chips": 96, "months": 36, "rate": 26 / 8, "prepaid": 0.5, "starts": "2027-10"}
    assert contract == approx({"offer": offer["name"], **expected})
    assert (offer["provider"], offer["expires"]) == ("AWS", "2027-01-31")


def test_an_order_form_is_one_contract():
    data = clear(prices.read(Request(MUNICH / "q2_neocloud.xlsx")))
    (contract,) = data["contracts"]
    assert schedule(contract) == [(1, 32, 0), (2, 32, 4.2), (9, 64, 4.2), (12, 128, 3.7)]
    keys = ("chips", "months", "rate", "prepaid", "prepaid_against", "exit_share", "exit_after")
    assert [contract[key] for key in keys] == [128, 24, 4.2, 0.2, "last", 0.5, 12]
    assert data["offers"][0]["provider"] == "NordCompute"


def test_credits_and_a_spend_commitment_are_no_prices():
    data = clear(prices.read(Request(MUNICH / "q3_google.csv")))
    assert [schedule(contract) for contract in data["contracts"]] == [[(36, 192, 1.35)]]
    assert tranches(data) == [(250_000, 1, 12), (250_000, 13, 24)]
    assert periods(data) == [[(12, 2_000_000)] * 3]


def test_servers_to_buy_or_to_lease():
    data = clear(prices.read(Request(MUNICH / "q4_oem.csv")))
    bought, leased = data["purchases"]
    assert (bought["chips"], bought["price"], data["contracts"]) == (64, 389_000 / 8, [])
    monthly = leased["financing"]["rate"] / 12
    worth = sum(11_450 / (1 + monthly) ** month for month in range(1, 37))
    assert worth + 38_900 / (1 + monthly) ** 36 == approx(389_000, abs=0.005)
    (service,) = data["services"]
    keys = ("category", "quantity", "unit", "unit_price", "currency", "months")
    assert [service[key] for key in keys] == ["colocation", 120, "kW", 210, "EUR", 36]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Start date: 1 October 2027", {"starts": "2027-10"}),
        ("Service commencement,2027-03-01", {"starts": "2027-03"}),
        ("The term begins on March 1, 2028.", {"starts": "2028-03"}),
        ("Vertragsbeginn: 01.07.2027", {"starts": "2027-07"}),
        (
            "25% deposit due at signing, applied to the first invoices",
            {"prepaid": 0.25, "prepaid_against": "first"},
        ),
        ("Contract period: 1 Oct 2027 to 30 Sep 2029", {"starts": "2027-10"}),
        ("Earliest start 2027-09", {"starts": "2027-09"}),
        ("30% of the contract value is payable in advance and credited pro rata", {"prepaid": 0.3}),
        ("Reservation fee: 10% of TCV, deducted from the first invoices", {"prepaid": 0.1}),
        ("Right to terminate at month 12 for a fee of USD 200,000", {"exit_after": 12}),
        ("Minimum term 12 months, thereafter cancellable at no charge", {"exit_after": 12}),
        ("Prepayment,30%", {"prepaid": 0.3}),
        (
            "Customer shall prepay fifteen percent (15%) of the total contract value",
            {"prepaid": 0.15},
        ),
        (
            "A down payment of $876,000 is offset against the last 6 months",
            {"prepaid": 0.25, "prepaid_against": "last"},
        ),
        (
            "Deposit: 3 months' fees, credited at the end of the term",
            {"prepaid": 0.125, "prepaid_against": "last"},
        ),
        ("Payment terms: 10% upfront, balance monthly in arrears, net 30", {"prepaid": 0.1}),
        (
            "Anzahlung: 20 %, verrechnet mit den letzten Monaten",
            {"prepaid": 0.2, "prepaid_against": "last"},
        ),
        ("No prepayment required", {"prepaid": 0}),
        (
            "Customer may cancel after 18 months by paying 25% of the outstanding charges",
            {"exit_after": 18, "exit_share": 0.25},
        ),
        ("Early termination fee: $250,000", {"exit_fee": 250_000, "exit_after": None}),
        (
            "Break clause from month 13, with 90 days' notice and no penalty",
            {"exit_after": 12, "exit_share": 0},
        ),
        (
            "Exit after the first year for USD 100k plus half of the remaining fees",
            {"exit_after": 12, "exit_fee": 100_000, "exit_share": 0.5},
        ),
        (
            "Termination after month 6 costs three months' fees",
            {"exit_after": 6, "exit_fee": 438_000},
        ),
        (
            "Kündigung nach 12 Monaten gegen 40 % der restlichen Gebühren",
            {"exit_after": 12, "exit_share": 0.4},
        ),
        ("This order is non-cancellable.", {"exit_share": None, "exit_fee": None}),
        (
            "20% prepaid; termination after 12 months at 30% of remaining fees; starts Jan 2028",
            {"prepaid": 0.2, "exit_share": 0.3, "starts": "2028-01"},
        ),
    ],
)
def test_a_line_beneath_gives_a_term(line, expected):
    (contract,) = clear(read(FLAT + line))["contracts"]
    assert {key: contract.get(key) for key in expected} == approx(expected)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("The first two months are free", [(2, 100, 0), (22, 100, 2)]),
        ("No charge for months 1-3", [(3, 100, 0), (21, 100, 2)]),
        ("Final month at no cost", [(23, 100, 2), (1, 100, 0)]),
        ("Months 1 and 13 are not billed", [(1, 100, 0), (11, 100, 2), (1, 100, 0), (11, 100, 2)]),
        ("Free months,2", [(2, 100, 0), (22, 100, 2)]),
        ("Erster Monat kostenlos", [(1, 100, 0), (23, 100, 2)]),
        ("The rate drops to $1.80 per GPU-hour from month 13", [(12, 100, 2), (12, 100, 1.8)]),
        ("Year 2 price: $1.80 per GPU-hour", [(12, 100, 2), (12, 100, 1.8)]),
        ("Annual price escalation of 5%", [(12, 100, 2), (12, 100, 2.1)]),
        ("Ramp: 40 GPUs in months 1-3, 100 GPUs from month 4", [(3, 40, 2), (21, 100, 2)]),
    ],
)
def test_a_line_beneath_shapes_the_schedule(line, expected):
    assert schedule(*clear(read(FLAT + line))["contracts"]) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Migration credit of $300,000, valid for 6 months", [(300_000, 1, 6)]),
        (
            "Credits: $1.2M in 3 equal tranches in months 1, 7 and 13, each valid 6 months",
            [(400_000, 1, 6), (400_000, 7, 12), (400_000, 13, 18)],
        ),
        (
            "Credits of $100k at signing and $50k in month 13. Unused credits expire after one year.",
            [(100_000, 1, 12), (50_000, 13, 24)],
        ),
        ("Promotional credits,80000\nCredits expire at the end of month 9", [(80_000, 1, 9)]),
        (
            "$60,000 of credits per year, expiring after 12 months",
            [(60_000, 1, 12), (60_000, 13, 24)],
        ),
        (
            "Credits (USD),200000\nCredits come in two tranches of $100,000 in months 1 and 13",
            [(100_000, 1, None), (100_000, 13, None)],
        ),
        (
            "Credit tranche 1: $90,000 in month 1\nCredit tranche 2: $90,000 in month 7",
            [(90_000, 1, None), (90_000, 7, None)],
        ),
        (
            "Credits of $200,000: 75% in month 1 and 25% in month 13",
            [(150_000, 1, None), (50_000, 13, None)],
        ),
        ("Start: July 2027\nCredits of $5,000 expire on 31 March 2028", [(5000, 1, 9)]),
    ],
)
def test_credits(lines, expected):
    data = clear(read(FLAT + lines))
    assert tranches(data) == expected
    assert "expires" not in data["offers"][0]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Take-or-pay: $4M over 24 months", [[(24, 4e6)]]),
        ("Minimum spend of $2M per year", [[(12, 2e6)] * 2]),
        ("Total committed spend: USD 4,500,000 over the term", [[(24, 4.5e6)]]),
        ("Spend commitment: Year 1 $1.5M, Year 2 $2.5M", [[(12, 1.5e6), (12, 2.5e6)]]),
        ("Minimum monthly commitment,150000", [[(1, 150_000)] * 24]),
        ("Mindestumsatz: 1.000.000 USD pro Jahr", [[(12, 1e6)] * 2]),
        ("Total minimum spend $5M\nAnnual minimum spend $1M", [[(12, 1e6)] * 2, [(24, 5e6)]]),
        (
            "Customer commits to spend $3 million a year. Any shortfall is invoiced.",
            [[(12, 3e6)] * 2],
        ),
    ],
)
def test_spend_commitments(lines, expected):
    assert periods(clear(read(FLAT + lines))) == expected


def test_shares_of_a_bill_and_of_a_shortfall():
    lines = "Credits of $9,000 cover up to 30% of each invoice\nAnnual spend: $1M; 50% of any shortfall is due"
    data = clear(read(FLAT + lines))
    assert (data["credits"][0]["share_of_bill"], data["spend_commitments"][0]["payable"]) == (
        0.3,
        0.5,
    )


RAMP = [(6, 16, 3), (18, 48, 2.5)]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("GPU,Months,GPUs,Price per GPU-hour\nH200,1-6,16,3\nH200,7-24,48,2.5", RAMP),
        ("Period,GPU,GPUs,Price per GPU-hour\nMonths 1–6,H200,16,3\nMonths 7–24,H200,48,2.5", RAMP),
        (
            "Item,GPUs,Price per GPU-hour\nH200 (months 1 to 6),16,3\nH200 (months 7 to 24),48,2.5",
            RAMP,
        ),
        (
            "Phase,GPU,GPUs,Duration (months),Price per GPU-hour\n1,H200,16,6,3\n2,H200,48,18,2.5",
            RAMP,
        ),
        (
            "Phase,GPU,GPUs,Start month,Price per GPU-hour\nA,H200,16,1,3\nB,H200,48,7,2.5\nTerm: 24 months",
            RAMP,
        ),
        (
            "GPU,GPUs,Start date,End date,Price per GPU-hour\nH200,16,2027-01-01,2027-06-30,3\n"
            "H200,48,2027-07-01,2028-12-31,2.5",
            RAMP,
        ),
        (
            "Produkt;Anzahl GPUs;Von Monat;Bis Monat;Preis pro GPU-Stunde\nH200;16;1;6;3,00\nH200;48;7;24;2,50",
            RAMP,
        ),
        ("Item,Nodes,From,To,Price per node-hour\n8x H200,2,1,6,24\n8x H200,6,7,24,20", RAMP),
        (
            "Contract year,GPU,GPUs,Price per GPU-hour\nYear 1,H200,8,3\nYear 2,H200,16,2",
            [(12, 8, 3), (12, 16, 2)],
        ),
        (
            "GPU,GPUs,From month,To month,Price per GPU-hour\nH200,8,1,1,0\nH200,8,2,12,2",
            [(1, 8, 0), (11, 8, 2)],
        ),
        (
            "Tranche,GPU,GPUs,From month,To month,Price per GPU-hour\nA,H200,8,1,12,3\nB,H200,8,4,12,2",
            [(3, 8, 3), (9, 16, 2.5)],
        ),
    ],
)
def test_phases_in_rows(table, expected):
    assert schedule(*clear(read(table))["contracts"]) == expected


def test_terms_on_a_sheet_of_their_own(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["GPU", "GPUs", "Price per GPU-hour (USD)", "Exit fee (% of remaining)"])
    book.active.append(["H200", 100, 2, 0.4])
    terms = book.create_sheet("Commercial terms")
    for line in (
        ["Term (months)", 24],
        ["Start date", date(2027, 10, 1)],
        ["Prepayment", 0.25],
        ["Credits (USD)", 12345.678],
        ["Minimum annual spend (USD)", 1_000_000],
    ):
        terms.append(line)
    book.active["D2"].number_format = terms["B3"].number_format = "0%"
    book.save(tmp_path / "q.xlsx")
    data = clear(prices.read(Request(tmp_path / "q.xlsx")))
    keys = ("months", "starts", "prepaid", "exit_share")
    assert [data["contracts"][0][key] for key in keys] == [24, "2027-10", 0.25, 0.4]
    assert (tranches(data), periods(data)) == ([(12345.678, 1, None)], [[(12, 1e6)] * 2])


def test_terms_in_columns():
    data = clear(
        read(
            "Vendor,Accelerator,GPU count,Term (months),Rate ($/GPU/hr),Commencement,Free months,"
            "Deposit (%),Deposit applied to,Exit after (months),Termination fee (% of remaining),"
            "Credit amount,Credit validity (months),Minimum annual spend,Support (USD/month)\n"
            "Acme,H200,100,24,2.00,Oct 2027,1,15,Final invoices,12,35,40000,6,1500000,2500"
        )
    )
    (contract,) = data["contracts"]
    keys = ("starts", "prepaid", "prepaid_against", "exit_after", "exit_share")
    assert [contract[key] for key in keys] == ["2027-10", 0.15, "last", 12, 0.35]
    assert schedule(contract) == [(1, 100, 0), (23, 100, 2)]
    assert (tranches(data), periods(data)) == ([(40_000, 1, 6)], [[(12, 1.5e6)] * 2])
    assert [(each["category"], each["unit_price"]) for each in data["services"]] == [
        ("support", 2500)
    ]


@pytest.mark.parametrize(
    ("option", "cells", "prepaid"),
    [
        ("All Upfront", "210240,0,24", 1),
        ("No Upfront", "0,24,24", 0),
        ("Partial Upfront", "420480,12,24", 0.5),
    ],
)
def test_payment_options(option, cells, prepaid):
    """A year of one node at $24 is $210,240. The last upfront fee is for all four."""
    header = (
        "Instance,Quantity,Term,Payment option,Upfront (USD),Hourly (USD),Effective hourly (USD)"
    )
    (contract,) = clear(read(f"{header}\np5.48xlarge,4,1 year,{option},{cells}"))["contracts"]
    assert (contract["chips"], contract["rate"], contract["prepaid"]) == approx((32, 3, prepaid))


def test_recurring_services():
    data = clear(
        read(
            "Item,Qty,Unit price (USD),Unit,Term\nH200,64,2.00,per GPU-hour,2 years\n"
            "Parallel storage,200,45,per TB per month,\nPremium support,1,24000,per year,1 year\n"
            "Networking,1,Included,,\nManaged Slurm: $1,500 per month\nSupport is 3% of the monthly bill"
        )
    )
    keys = ("category", "quantity", "unit_price", "share_of_bill", "months")
    assert [[each[key] for key in keys] for each in data["services"]] == [
        ["storage", 200, 45, 0, None],
        ["support", 1, 2000, 0, 12],
        ["other", 1, 1500, 0, None],
        ["support", 0, 0, 0.03, None],
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Termination after month 12: 50% of the total contract value",
        "Termination after month 12",
        "Cancellation costs 50% of remaining fees in year 1 and 25% in year 2",
        "Exit fee: $100,000 or 20% of remaining fees, whichever is higher",
        "First month free if signed by 31 January 2027",
        "The first month is not free",
        "First 30 months free",
        "Two additional months free",
        "Refundable security deposit of $50,000",
        "Prepayment: 20% of the first year",
        "Prepayment of €100,000",
        "Prepayment: 20%\nDeposit: 30%",
        "Up to $500,000 in credits, subject to approval",
        "Credits of $500,000 in two tranches",
        "Credits expire after 12 months",
        "Minimum spend of $2M a year; a shortfall rolls forward",
        "Minimum spend: $2M",
        "Prices rise with CPI",
        "Renews automatically for 12 months",
        "Start: Q4 2027",
        "Egress: $0.05 per GB",
        "A 5% discount applies from 200 GPUs",
        "Billing starts in month 3",
        "Contract period: 1 Oct 2027 to 30 Sep 2028",
        "A handling charge of 2% of the total contract value applies",
        "Customer pays one third of the contract value at signing",
        "First two weeks free",
        "Every 12th month is free",
        "Supplier may terminate after month 6 with no penalty",
        "On termination after month 12, 20% of remaining fees is refunded",
        "Credit limit: $2,000,000",
        "Letter of credit: $1,000,000",
        "Commitment term: 36 months",
        "Go-live planned for early next year",
        "We waive the first invoice",
        "Should you leave early, 40% remains due",
        "Customs handling: $12,000",
    ],
)
def test_a_term_that_is_not_understood_is_in_doubt(line):
    preview, plain = read(FLAT + line), read(FLAT)
    assert preview.rows[-1].state is State.IN_DOUBT
    assert preview.rows[1].state is State.UNDERSTOOD
    for key in ("contracts", "credits", "spend_commitments", "services"):
        assert preview.data[key] == plain.data[key]


@pytest.mark.parametrize(
    "line",
    [
        "Invoiced monthly in advance, net 30 days",
        "Prices exclude 19% VAT",
        "SLA: 99.9% uptime, with service credits",
        "24/7 support included",
        "Total contract value: $3,504,000",
        "Quote valid until 31 March 2027",
        "Contact support@example.com to get started",
        "Either party may terminate for material breach",
        "Storage: 30 TB NVMe per node",
        "Networking: 3.2 Tbps InfiniBand, no egress fees",
        "Subject to credit approval",
    ],
)
def test_small_print_that_costs_nothing_is_no_doubt(line):
    assert clear(read(FLAT + line))["contracts"] == read(FLAT).data["contracts"]


@pytest.mark.parametrize(
    "months", ["1,6\nH200,16,2,8,12", "1,6\nH200,16,2,6,12", "2,6\nH200,16,2,7,12"]
)
def test_phases_with_a_gap_or_an_overlap_stay_out(months):
    preview = read(f"GPU,GPUs,Price per GPU-hour,From month,To month\nH200,8,2,{months}")
    assert (preview.data["contracts"], len(doubts(preview))) == ([], 2)


def test_a_line_may_hold_for_one_of_two_terms():
    text = FLAT.strip() + "\nH200,100,36 months,1.80\nFirst month free on the 36-month term"
    assert [schedule(each) for each in clear(read(text))["contracts"]] == [
        [(24, 100, 2)],
        [(1, 100, 0), (35, 100, 1.8)],
    ]


def test_two_columns_of_terms_must_agree():
    text = "GPU,GPUs,Term,Minimum term (months),Price per GPU-hour\nL4,8,36 months,12,2"
    assert (read(text).data["contracts"], len(doubts(read(text)))) == ([], 1)
    settled = read(text, {"column.minimum_term_months": "ignore"})
    assert settled.data["contracts"][0]["months"] == 36


LEASE = """Item,Qty,Unit price (GBP),Total (GBP),Term (months)
DGX H200 8-GPU server (purchase),4,"240,000","960,000.00",
DGX H200 8-GPU server - {kind} lease per month,4,{payment},,24
Rack space and power per kW per month,48,180,,24
"""


def test_a_lease_with_a_deposit_and_no_interest():
    """24 payments of 8,000, with 10% down and 10% at the end, are the price of 240,000."""
    lines = "Down payment: 10%\nBuyout: 10% of the price"
    data = clear(read(LEASE.format(kind="finance", payment=8000) + lines))
    terms = {"months": 24, "rate": 0, "down": 0.1, "buyout": 0.1, "in_advance": False}
    assert data["purchases"][1]["financing"] == approx(terms, abs=1e-9)
    assert data["services"][0]["unit"] == "kW"


@pytest.mark.parametrize(("kind", "payment"), [("finance", 8000), ("operating", 11000)])
def test_a_lease_that_does_not_pay_for_the_hardware_is_in_doubt(kind, payment):
    preview = read(LEASE.format(kind=kind, payment=payment))
    assert (len(preview.data["purchases"]), len(doubts(preview))) == (1, 1)


def test_a_contract_is_worth_the_sum_of_its_rows():
    chance = random.Random(13)
    for _ in range(40):
        rows, first, value = [], 1, 0
        for _ in range(chance.randint(2, 6)):
            months, chips, cents = (
                chance.randint(1, 12),
                chance.randint(1, 500),
                chance.randint(100, 900),
            )
            rows.append(f"B200,{chips},{first},{first + months - 1},{cents / 100:.2f}")
            first, value = first + months, value + months * chips * cents / 100
        chance.shuffle(rows)
        text = "\n".join(["GPU,GPUs,From month,To month,Price per GPU-hour", *rows])
        read_back = schedule(*clear(read(text))["contracts"])
        assert sum(months * chips * rate for months, chips, rate in read_back) == approx(value)
