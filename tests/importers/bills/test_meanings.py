"""What a row pays for, and a bill checked against itself. All files here are made up."""

import json

import pytest

from tcogui.importers.answers import check_answers
from tests.importers.bills.support import (
    AZURE,
    BILLS,
    FOCUS,
    bill,
    open_questions,
    total,
    usage,
    warns,
)

CUR = (
    "lineItem/UsageStartDate,lineItem/CurrencyCode,pricing/unit,lineItem/LineItemType,"
    "lineItem/ProductCode,lineItem/UsageType,lineItem/UsageAmount,lineItem/UnblendedCost"
)
REPORT = (
    "SKU description,Usage amount,Usage unit,Date,Cost (€),Savings programs (€),"
    "Other savings (€),Unrounded subtotal (€),Subtotal (€)\n"
)


def cur(*rows, more=""):
    return f"{CUR}{more}\n" + "".join(f"{row[:10]},USD,Hrs{row[10:]}\n" for row in rows)


def google(*rows):
    return "\n".join(
        json.dumps(
            {
                "sku": {"description": sku},
                "usage_start_time": "2026-11-30 08:00:00 UTC",
                "cost": cost,
                "currency": "USD",
                "usage": {"amount_in_pricing_units": hours, "pricing_unit": "hour"},
                "credits": [],
                **more,
            }
        )
        for sku, hours, cost, more in rows
    )


@pytest.mark.parametrize(
    ("name", "hours", "cost", "unused", "billed", "effective"),
    [
        ("cur_month_folder_with_versions", 5760, 40_320, 0, 40_320, 40_320),
        ("overlapping_exports", 72, 264.24, 0, 264.24, 264.24),
        ("fee_rows_as_hours.csv", 800, 5500 + 660, 0, 6960, 6960),
        ("focus_marketplace_and_eks_hours.csv", 800, 5600 + 400, 0, 6000, 6000),
        ("focus_azure_linux_support_meter.csv", 100, 400, 0, 430, 430),
        ("capacity_block.csv", 2688, 10_560, 0, 10_560, 10_560),
        ("focus_capacity_block.csv", 5600, 24_000 + 5600, 0, 29_600, 29_600),
        ("cur2_discount_in_columns.csv", 800, 5600, 0, 4200, 4200),
        ("returned_savings_plan.csv", 800, 5500, 0, 5500, 5500),
        ("cost_explorer_column_dropped.csv", 0, 5500, 0, 5580, 5580),
        ("google_reports_savings.csv", 1000, 6800, 0, 6800, 6800),
        ("google_unused_reservation.jsonl", 400, 4000, 6000, 10_000, 10_000),
        ("google_vertex_training_l4.jsonl", 1100, 880, 0, 880, 880),
        ("google_vertex_management_fee.jsonl", 1000, 5500, 0, 5500, 5500),
        ("google_spend_commitment.jsonl", 1000, 403.2, 0, 403.2, 403.2),
        ("bill_taken_for_price_sheet.csv", 24, 88.152, 0, 88.162, 88.162),
        ("bill.csv.zip", 11_904, 81_899.52, 0, 202_036.67, 202_036.67),
    ],
)
def test_bills_that_were_misread(name, hours, cost, unused, billed, effective):
    preview = bill(BILLS / name)
    assert usage(preview)[0][2:] == pytest.approx((hours, cost, unused))
    assert (total(preview)["billed"], total(preview)["effective"]) == (billed, effective)
    assert total(preview, "not_understood")["rows"] == 0
    assert set(open_questions(preview)) <= {"basis", "currency"}


def test_each_month_of_a_zipped_bill():
    hours = [row[1:3] for row in usage(bill(BILLS / "bill.csv.zip"))]
    assert hours == [("2026-10", 11_904), ("2026-11", 17_280)]


@pytest.mark.parametrize(
    ("answer", "hours", "cost"),
    [(None, 80, 550), ("usage", 160, 990), ("fee", 80, 990), ("other", 80, 550)],
)
def test_what_is_not_known_to_be_usage_is_asked_once(saved, answer, hours, cost):
    text = cur(
        "2026-11-30,Usage,AmazonEC2,BoxUsage:p5.48xlarge,10,550",
        "2026-11-30,Usage,AWSNew,USE1-Watch:p5.48xlarge,5,220",
        "2026-11-30,Usage,AWSNew,EUC1-Watch:p5.48xlarge,5,220",
    )
    question = "charge:watch:p5.48xlarge"
    preview = saved(text, {question: answer} if answer else {})
    assert usage(preview) == [("h100_sxm", "2026-11", hours, cost, 0)]
    assert open_questions(preview) == ([] if answer else [question])


@pytest.mark.parametrize(
    "usage_type",
    ["USE1-Train:ml.p5.48xlarge", "USE2-Cluster:ml.p5.48xlarge", "EU-SpotUsage:p5.48xlarge"],
)
def test_machines_under_other_services_are_not_asked_about(saved, usage_type):
    assert usage(saved(cur(f"2026-11-30,Usage,Any,{usage_type},10,550")))[0][2] == 80


def test_another_sellers_hours_in_focus_are_asked_about(saved):
    row = "USD,2026-11-30,Usage,p5.48xlarge,,,10,Hours,550,550"
    preview = saved(f"ProviderName,PublisherName,{FOCUS}AWS,AWS,{row}\nAWS,Acme,{row}\n")
    assert (usage(preview)[0][2], total(preview, "not_understood")["billed"]) == (80, 550)


def test_a_blocks_fee_follows_its_hours_into_later_months(saved):
    fee = "2026-10-20,Fee,AmazonEC2,CapacityBlockFee:p5.48xlarge,1,4000"
    hours = (
        "2026-11-30,Usage,AmazonEC2,BoxUsage:p5.48xlarge,20,0",
        "2026-12-31,Usage,AmazonEC2,BoxUsage:p5.48xlarge,70,0",
        "2026-12-31,Usage,AmazonEC2,UnusedBox:p5.48xlarge,10,0",
    )
    assert [row[2:] for row in usage(saved(cur(fee, *hours)))] == [(160, 800, 0), (560, 2800, 400)]
    longer = saved(cur(fee, hours[0]), {"prepaid:p5.48xlarge": "100"})
    assert (usage(longer)[0][3], total(longer)["billed"]) == (800, 4000)
    assert (usage(saved(cur(fee))), total(saved(cur(fee)))["effective"]) == ([], 0)


@pytest.mark.parametrize("cost", [0, 0.5, 55_000])
def test_a_rate_far_from_the_catalogs_is_in_doubt(saved, cost):
    text = f"{FOCUS}USD,2026-11-30,Usage,p5.48xlarge,,,10,Hours,{cost},{cost}\n"
    assert (usage(saved(text)), open_questions(saved(text))) == ([], ["rate:h100_sxm"])
    assert usage(saved(text, {"rate:h100_sxm": "right"}))[0][2:4] == (80, cost)
    assert total(saved(text, {"rate:h100_sxm": "wrong"}), "other")["rows"] == 1


def test_free_hours_do_not_hide_among_paid_ones(saved):
    start = "2026-11-30,Virtual Machines,NC24ads A100 v4,1 Hour,100"
    preview = saved(f"{AZURE}{start},367,USD,Usage,\n{start},0,USD,Usage,r\n")
    assert (usage(preview)[0][2:4], open_questions(preview)) == ((100, 367), ["rate:a100_80"])


def test_yen_are_not_held_against_prices_in_dollars(saved):
    assert usage(saved(f"{FOCUS}JPY,2026-11-30,Usage,p5.48xlarge,,,1,Hours,8000,8000\n"))


@pytest.mark.parametrize(
    ("more", "cells", "row"),
    [
        (",lineItem/NetUnblendedCost", "4200", ""),
        (",discount/TotalDiscount", "-1400", ""),
        (",discount", '"{""edp"":-1000,""prd"":-400}"', ""),
        (",lineItem/NetUnblendedCost", "4200", "2026-11-30,EdpDiscount,AmazonEC2,,0,-1400,0"),
    ],
)
def test_a_discount_counts_once_however_it_is_shown(saved, more, cells, row):
    used = f"2026-11-30,Usage,AmazonEC2,BoxUsage:p5.48xlarge,100,5600,{cells}"
    text = cur(*filter(None, (used, row)), more=more)
    for answer, cost in (("separate", 5600), ("net", 4200)):
        preview = saved(text, {"discounts": answer})
        assert (usage(preview)[0][3], total(preview)["billed"]) == (cost, 4200)


def test_a_spend_commitment_is_shared_by_what_it_covered(saved):
    def credit(amount):
        return {"credits": [{"type": "COMMITTED_USAGE_DISCOUNT_DOLLAR_BASE", "amount": -amount}]}

    preview = saved(
        google(
            ("Nvidia L4 GPU running in Americas", 1000, 560, credit(300)),
            ("N2 Instance Core running in Americas", 9, 700, credit(700)),
            ("Commitment - dollar based v1: GCE for 1 year", 9, 720, {}),
        )
    )
    assert usage(preview) == [("l4", "2026-11", 1000, 260 + 0.3 * 720, 0)]


def test_an_unused_reservations_host_is_unused_too(saved):
    idle = {
        "system_labels": [{"key": "compute.googleapis.com/is_unused_reservation", "value": "true"}]
    }
    gpu, host = "Nvidia L4 GPU running in Americas", "G2 Instance Core running in Americas"
    rows = (gpu, 100, 56, {}), (host, 400, 10, {}), (gpu, 200, 112, idle), (host, 800, 20, idle)
    assert usage(saved(google(*rows))) == [("l4", "2026-11", 100, 66, 132)]


@pytest.mark.parametrize("priced", [{"amount_in_pricing_units": 5, "pricing_unit": "gibibyte"}, {}])
def test_byte_seconds_hold_no_row_back(saved, priced):
    huge = {"usage": {"amount": 4.1e17, "unit": "byte-seconds", **priced}}
    record = google(("A3 Instance Ram running in Americas", 0, 9, huge))
    assert total(saved(record), "other")["billed"] == 9


def test_googles_report_is_checked_against_its_last_rows(saved):
    rows = "TpuV5e running in Iowa,100,hour,2026-11-30,120,0,-20,100,100.00\n"
    ending = ",,,,,,Subtotal,{0},{0}\n,,,,,,Tax,19,19\n,,,,,,Filtered total,{1},{1}\n"
    whole = saved(REPORT + rows + ending.format(100, 119))
    assert (usage(whole)[0][2:4], total(whole)["billed"]) == ((100, 100), 119)
    assert (whole.data["currency"], warns(whole, "states")) == ("EUR", False)
    assert warns(saved(REPORT + rows + ending.format(200, 219)), "its rows come to €119.00")


def test_a_total_above_the_headings_is_checked(saved):
    text = "Total amount due,{}\n" + FOCUS + "USD,2026-11-30,Usage,p5.48xlarge,,,1,Hours,55,55\n"
    assert [warns(saved(text.format(due)), "states") for due in ("55.00", "95.00")] == [False, True]


def test_money_in_no_column_of_cost_explorer_is_in_doubt(saved):
    preview = saved("Instance type,g6.xlarge($),Total costs($)\n2026-10-01,80,5580\n")
    assert (total(preview, "not_understood")["billed"], total(preview)["billed"]) == (5500, 5580)


def test_an_unread_column_of_money_is_named(saved):
    row = "USD,2026-11-30,Usage,p5.48xlarge,,,1,Hours,55,55"
    preview = saved(f"ListCost,Reseller fee,Rebate,Cost centre,{FOCUS}60,3.5,0,4711,{row}\n")
    assert preview.data["unused_columns"] == ["ListCost", "Reseller fee"]
    assert warns(preview, "No figure includes “Reseller fee”.")


@pytest.mark.parametrize(("answer", "cost"), [("none", 4000), ("1 x H100", 5500)])
def test_an_answer_that_an_earlier_release_asked_for_is_taken(answer, cost):
    question = "machine:vertex ai: training/pipelines management fee on nvidia h100 80gb"
    preview = bill(BILLS / "google_vertex_management_fee.jsonl", {question: answer})
    check_answers(preview, {question: answer})
    assert usage(preview)[0][2:4] == (1000, cost)


def test_an_answer_that_is_no_longer_needed_is_accepted_aloud(saved):
    answers = {"machine:p9.4xlarge": "4 x H100"}
    preview = saved(cur("2026-11-30,Usage,x,SoftwareUsage:p9.4xlarge,10,55"), answers)
    check_answers(preview, answers)
    assert (usage(preview), warns(preview, "not needed")) == ([], True)


def test_a_dedicated_host_has_the_hours_and_the_machines_on_it_none(saved):
    text = cur(
        "2026-11-30,Usage,AmazonEC2,HostUsage:g5,100,1790",
        "2026-11-30,Usage,AmazonEC2,HostBoxUsage:g5.xlarge,100,0",
        "2026-11-30,Usage,AmazonEC2,HostUsage:m5,100,500",
    )
    assert open_questions(saved(text)) == ["machine:g5 dedicated host"]
    assert usage(saved(text, {"machine:g5 dedicated host": "8 x A10G"}))[0][2:4] == (800, 1790)


@pytest.mark.parametrize(
    "text",
    [
        f"{AZURE}2026-11-30,Foundry Models,Managed H100 GPU,1 Hour,100,790,USD,Usage,\n",
        google(("Cloud TPU v5e Preemptible in Iowa", 100, 790, {})),
    ],
    ids=["Azure", "Google"],
)
def test_a_chip_under_another_service_does_not_pass_unseen(saved, text):
    assert total(saved(text), "not_understood")["billed"] == 790
