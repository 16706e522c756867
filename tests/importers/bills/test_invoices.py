"""Made-up invoices, and the reports that people download in place of an export."""

import pytest

from tcogui.common.errors import InputError
from tcogui.importers.answers import check_answers
from tcogui.importers.bills.cells import month_above
from tcogui.importers.preview import Request
from tcogui.importers.reading import read_file
from tests.importers.bills.support import open_questions, total, usage, warns

H100 = [("h100_sxm", "2026-11", 800, 2000, 0)]
INVOICE = """Invoice 17
Billing period,Nov 1 2026 - Nov 30 2026
Description,Quantity,Unit price,Amount (USD)
8x H100 instance hours,100,20.00,"2,000.00"
Object storage,1000,0.10,100.00
Subtotal,,,"2,100.00"
Sales tax (10%),,,210.00
Total,,,"2,310.00"
Amount paid,,,"-2,310.00"
Amount due,,,0.00
"""
GERMAN = """Rechnung Nr. 17
Leistungszeitraum;01.11.2026 - 30.11.2026
Pos.;Bezeichnung;Menge;Einheit;Einzelpreis;Gesamtpreis
1;NVIDIA H100 SXM;800;GPU-Std.;2,50 €;2.000,00 €
;Nettobetrag;;;;2.000,00 €
;zzgl. 19 % MwSt.;;;;380,00 €
;Rechnungsbetrag;;;;2.380,00 €
"""
DATED_TOTALS = """Month,GPU,GPU hours,Cost (USD)
2026-11,H100,800,2000
2026-11,H100 total,800,2000
2026-11,Total,800,2000
"""
HOST_APART = """Date,Product,Usage,Unit,Cost,Currency
2026-11-30,H100 NVLink. GPU,800,GPU hour,1500,USD
2026-11-30,H100 NVLink. CPU,12800,vCPU hour,100,USD
2026-11-30,H100 NVLink. RAM,160000,GiB hour,400,USD
2026-11-30,H100 local disk,1000,GiB hour,7,USD
"""


@pytest.mark.parametrize(
    ("text", "billed"),
    [(INVOICE, 2310), (GERMAN, 2380), (DATED_TOTALS, 2000), (HOST_APART, 2007)],
    ids=["paid", "German", "dated totals", "host apart"],
)
def test_an_invoice_needs_no_answers(saved, text, billed):
    preview = saved(text)
    assert (usage(preview), total(preview)["billed"]) == (H100, billed)
    assert (open_questions(preview), preview.warnings) == ([], [])


def test_a_script_that_read_an_invoice_as_prices_still_does(tmp_path):
    answers = {"period.einzelpreis.hour": "hour", "per.einzelpreis.chip": "chip"}
    kind, preview = read_file(Request(tmp_path / "a.csv", GERMAN, answers))
    check_answers(preview, answers)
    assert kind == "prices"


def test_an_invoice_that_lost_a_row_says_so(saved):
    assert warns(saved(INVOICE.replace("Object storage,1000,0.10,100.00\n", "")), "states")


def test_a_discount_on_its_own_row_is_said_to_be_outside_the_rate(saved):
    preview = saved(DATED_TOTALS.split("2026-11,H100 total")[0] + "2026-11,Discount,,-200\n")
    assert (usage(preview), warns(preview, "before the discounts")) == (H100, True)


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("GPU,GPU hours,amount_cents", "H100,800,200000"),
        ("GPU,GPU hours,Cost ($000)", "H100,800,2"),
        ("GPU,GPU seconds,Cost", "H100,2880000,2000"),
        ("gpuTypeId,GPU count,timeBilledMs,amount", "NVIDIA H100,8,360000000,2000"),
        ("GPU,GPU hours,Storage cost,GPU cost,Total cost", "H100,800,300,2000,2300"),
        ("product,description,hours,USD", "Droplets,train (gpu-h100x8-640gb),100,2000"),
    ],
)
def test_headings_give_the_column_and_its_scale(saved, headings, cells):
    assert usage(saved(f"Usage date,{headings}\n2026-11-30,{cells}\n")) == H100


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("tokens_prompt,tokens_cached,tokens_completion", "4000000,1000000,1000000"),
        ("Input tokens (M),Cached tokens (M),Output tokens (thousands)", "4,1,1000"),
        ("Prompt Tokens,Cache Read Input Tokens,Completion Tokens", "4000000,1000000,1000000"),
        (
            "input_tokens,cache_creation_input_tokens,cache_read_input_tokens,output_tokens",
            "2000000,1000000,1000000,1000000",
        ),
        (
            "Input (w/ Cache Write),Input (w/o Cache Write),Cache Read,Output Tokens",
            "1000000,2000000,1000000,1000000",
        ),
    ],
)
def test_tokens_are_counted_however_the_cache_is_shown(saved, headings, cells):
    (month,) = saved(f"created_at,{headings},Cost\n2026-11-30 10:00:00.123,{cells},20\n").data[
        "tokens"
    ]
    keys = ("million_tokens", "input_ratio", "cached_share", "cost")
    assert [month[key] for key in keys] == [1, 4, 0.25, 20]


def test_tokens_in_unmarked_millions_bring_a_warning(saved):
    preview = saved("Date,Input tokens,Output tokens,Cost (USD)\n2026-11-30,4,1,20\n")
    assert warns(preview, "A million tokens come to $4,000,000.00")


@pytest.mark.parametrize(
    ("period", "month"),
    [
        ("November 2026", "2026-11"),
        ("1 to 30 November 2026", "2026-11"),
        ("Nov 1 – Nov 30, 2026", "2026-11"),
        ("11/01/2026 - 11/30/2026", "2026-11"),
        ("2026-11-01 to 2026-11-30", "2026-11"),
        ("Oct 1 - Dec 31, 2026", ""),
        ("2026-10-15 - 2026-11-14", ""),
        ("01/02/2026 - 01/03/2026", ""),
        ("monthly", ""),
    ],
)
def test_a_period_above_the_headings_dates_the_rows_if_it_is_one_month(period, month):
    assert month_above(["Invoice date 3 December 2026", f"Billing period: {period}"]) == month


MONTHLY = (
    "InvoiceID,RecordType,BillingPeriodStartDate,UsageType,ItemDescription,UsageQuantity,"
    "CurrencyCode,CostBeforeTax,Credits,TaxAmount,TotalCost\n"
)


def monthly(*rows):
    return MONTHLY + "".join(f"1,{kind},2026/11/01 00:00:00,{rest}\n" for kind, rest in rows)


def test_awss_monthly_report_counts_each_charge_once(saved):
    used = "BoxUsage:p5.48xlarge,On Demand,100,USD,5500,-500,1000,6000"
    summed = ",Total amount,,USD,5500,-500,1000,6000"
    kinds = ("InvoiceTotal", "AccountTotal", "StatementTotal")
    preview = saved(
        monthly(("PayerLineItem", used), ("LinkedLineItem", used), *((k, summed) for k in kinds))
    )
    assert (usage(preview)[0][2:4], total(preview)["billed"]) == ((800, 5500), 6000)
    assert preview.warnings == []


def test_commitments_in_awss_monthly_report_add_no_hours(saved):
    rows = (
        "HeavyUsage:p5.48xlarge,Hourly fee,100,USD,3000,0,0,3000",
        "BoxUsage:p5.48xlarge,Reserved instance applied,100,USD,0,0,0,0",
        "BoxUsage:p5.48xlarge,On Demand,100,USD,5500,0,0,5500",
        "BoxUsage:p5.48xlarge,Covered by Compute Savings Plans,100,USD,-5500,0,0,-5500",
    )
    preview = saved(monthly(*(("PayerLineItem", row) for row in rows)))
    assert (usage(preview)[0][2:4], warns(preview, "before Savings Plans")) == ((1600, 8500), True)


def test_cost_explorers_table_as_it_is_on_the_screen(saved):
    preview = saved(
        "Instance type\tInstance type total\tOctober 2026\tNovember 2026*\n"
        "Total costs\t$10,524.00\t$5,000.00\t$5,524.00\n"
        "p5.48xlarge\t$10,504.00\t$5,000.00\t$5,504.00\nm5.large\t$20.00\t-\t$20.00\n"
    )
    assert [row[1:4] for row in usage(preview)] == [("2026-10", 0, 5000), ("2026-11", 0, 5504)]
    assert (total(preview)["billed"], warns(preview, "states")) == (10_524, False)


def test_cost_explorer_with_its_columns_moved_and_retyped(saved):
    preview = saved(
        "Total costs($),p5.48xlarge（Hrs）,p5.48xlarge($),Instance type\n"
        "2000,100,2000,Instance type total\n2000,100,2000,2026-11-01\n"
    )
    assert (usage(preview), total(preview)["billed"]) == (H100, 2000)


def test_a_lone_total_of_twice_the_rows_is_no_level_of_subtotals(saved):
    text = "Instance type,p5.48xlarge($),Total costs($)\nInstance type total,110,110\n"
    assert warns(saved(text + "2026-11-01,55,55\n"), "states a total of $110.00")


def test_oracles_usage_report_is_refused_for_its_lack_of_costs(saved):
    with pytest.raises(InputError, match="no cost/myCost column"):
        saved("lineItem/intervalUsageStart,usage/billedQuantity\n2026-11-30T10:00Z,28800000\n")
