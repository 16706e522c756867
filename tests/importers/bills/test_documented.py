"""Columns and values from the suppliers' own documentation. The rows are made up."""

import json

import duckdb
import pytest

from tcogui.importers.preview import Request
from tcogui.importers.reading import read_file
from tests.importers.bills.support import FOCUS, bill, open_questions, total, usage, warns, written

AZURE = "Date,MeterCategory,MeterName,UnitOfMeasure,Quantity,Cost,Currency,ResourceId\n"
CAPACITY = "Microsoft.Compute/capacityReservationGroups"


@pytest.mark.parametrize(
    ("meter", "chip", "chips"),
    [
        ("ND96asr A100 v4", "a100_40", 8),
        ("ND96isrMI300Xv5 Spot", "mi300x", 8),
        ("ND128isrNDRGB200v6", "gb200", 4),
    ],
)
def test_azures_meters_are_known_however_they_are_spaced(saved, meter, chip, chips):
    preview = saved(f"{AZURE}2026-11-30,Virtual Machines,{meter},1 Hour,10,400,USD,vm\n")
    assert usage(preview) == [(chip, "2026-11", 10 * chips, 400, 0)]


@pytest.mark.parametrize(
    "text",
    [
        f"{AZURE}2026-11-30,Virtual Machines,NC24ads_A100_v4,1 Hour,10,40,USD,/s/virtualMachines/a\n"
        f"2026-11-30,Virtual Machines,NC24ads_A100_v4,1 Hour,30,120,USD,/s/{CAPACITY}/g/r\n",
        f"x_ResourceType,{FOCUS}virtualMachines,USD,2026-11-30,Usage,NC24ads_A100_v4,,,10,Hours,40,40\n"
        f"{CAPACITY},USD,2026-11-30,Usage,NC24ads_A100_v4,,,30,Hours,120,120\n",
    ],
    ids=["cost details", "FOCUS"],
)
def test_azures_empty_reserved_capacity_is_unused(saved, text):
    assert usage(saved(text)) == [("a100_80", "2026-11", 10, 40, 120)]


def test_aws_cancellations_and_subscriptions_are_other_spend(saved):
    preview = saved(
        "line_item_usage_start_date,line_item_currency_code,pricing_unit,line_item_line_item_type,"
        "line_item_usage_type,line_item_usage_amount,line_item_unblended_cost,"
        "capacity_reservation_capacity_reservation_status\n"
        "2026-11-30,USD,Hrs,Usage,BoxUsage:p5.48xlarge,10,550,Used\n"
        "2026-11-30,USD,Hrs,Usage,Reservation:p5.48xlarge,20,1100,Cancelled\n"
        "2026-11-30,USD,,FlatRateSubscription,Pro,1,20,\n"
    )
    assert usage(preview) == [("h100_sxm", "2026-11", 80, 550, 0)]
    assert total(preview, "other")["billed"] == 1100 + 20


def test_a_blocks_fee_in_cost_explorer_follows_its_hours(saved):
    box = "USW1-BoxUsage:p5.48xlarge"
    start = f"Usage type,USW1-CapacityBlockFee:p5.48xlarge($),{box}($),Total costs($),{box}(Hrs)\n"
    apart = saved(f"{start}2026-10-01,4000,5500,9500,100\n2026-11-01,,0,0,100\n")
    assert [row[1:4] for row in usage(apart)] == [("2026-10", 800, 5500), ("2026-11", 800, 4000)]
    assert total(apart)["billed"] == 9500
    assert usage(saved(f"{start}2026-10-01,4000,5500,9500,200\n"))[0][2:4] == (1600, 9500)


def test_a_total_cost_column_does_not_make_a_file_cost_explorers(saved, tmp_path):
    invoice = saved("Date,Item,GPU hours,Total cost ($)\n2026-11-30,H100 SXM,800,2000\n")
    assert usage(invoice) == [("h100_sxm", "2026-11", 800, 2000, 0)]
    for quote in (
        "GPU,Qty,Price per GPU-hour ($),Hours,Total cost ($)\nH100 SXM,8,2.50,730,14600\n",
        "GPU,Price per GPU-hour ($),Total cost ($)\nH100 SXM,2.50,1825\n",
    ):
        assert read_file(Request(tmp_path / "quote.csv", quote))[0] == "prices"


@pytest.mark.parametrize("date", ["2026-11-30T00:00Z", "1795996800000"])
def test_oracles_corrections_in_focus_amend_its_hours(saved, date):
    row = "Oracle,USD,{},{},OCI - Compute - GPU - H100,,,{},GPU Per Hour,{cost},{cost}\n"
    rows = row.format(date, "Usage", 16, cost=160) + row.format(date, "Adjustment", -6, cost=-60)
    assert usage(saved(f"Provider,{FOCUS}{rows}")) == [("h100_sxm", "2026-11", 10, 100, 0)]


@pytest.mark.parametrize(
    "text",
    [
        f"{FOCUS}USD,2026-11-30,Usage,p5.48xlarge,,,3600000,Milliseconds,80,80\n",
        "lineItem/intervalUsageStart,product/Description,usage/billedQuantity,cost/myCost,"
        "cost/currencyCode,cost/billingUnitReadable\n"
        "2026-11-30T10:00Z,OCI - Compute - GPU - H100,28800000,80,USD,ONE NONE MILLIS GPU\n",
    ],
    ids=["FOCUS", "Oracle"],
)
def test_milliseconds(saved, text):
    assert usage(saved(text)) == [("h100_sxm", "2026-11", 8, 80, 0)]


def test_columns_that_only_sound_like_money_bring_no_warning(tmp_path):
    names = "ChargeFrequency,isAzureCreditEligible,partnerEarnedCreditApplied,adjustment_info_mode"
    row = "Recurring,True,True,MANUAL,55000000,USD,2026-11-30,Usage,p5.48xlarge,,,1,Hours,55,55"
    path = written(tmp_path, {"a.csv": f"{names},Cost in micros,{FOCUS}{row}\n"}) / "a.csv"
    duckdb.read_csv(str(path)).write_parquet(str(tmp_path / "a.parquet"))
    assert bill(tmp_path / "a.parquet").warnings == []


def test_openais_image_tokens_do_not_thin_out_the_price_of_text(tmp_path):
    files = {
        "usage.csv": "start_time,num_model_requests,model,input_tokens,output_tokens\n"
        "1795996800,1,gpt-x,0,2000000\n1795996800,1,gpt-image-1,0,3000000\n",
        "cost.csv": "start_time,amount_value,amount_currency,line_item\n"
        '1795996800,20,usd,"gpt-x, output"\n1795996800,120,usd,"gpt-image-1 image, output"\n',
    }
    preview = bill(written(tmp_path, files))
    (month,) = preview.data["tokens"]
    assert (month["million_tokens"], month["token_price"], open_questions(preview)) == (2, 10, [])


@pytest.mark.parametrize("tier", ["standard", "priority"])
def test_anthropics_priority_tier_is_warned_of(saved, tier):
    result = {"uncached_input_tokens": 5, "output_tokens": 5, "service_tier": tier}
    text = json.dumps({"data": [{"starting_at": "2026-11-30T00:00:00Z", "results": [result]}]})
    assert warns(saved(text), "Priority Tier") == (tier == "priority")


def test_adjustments_under_googles_report_are_other_spend(saved):
    preview = saved(
        "SKU description,Usage amount,Usage unit,Date,Other savings (€),Subtotal (€)\n"
        "TpuV5e running in Iowa,100,hour,2026-11-30,0,120\n"
        ",,,,Adjustments,-20\n,,,,Tax,19\n,,,,Total,119\n"
    )
    assert (total(preview, "other")["billed"], preview.warnings) == (19 - 20, [])


def test_cost_explorer_without_its_total_and_with_a_column_of_notes(saved):
    preview = saved("Instance type,p5.48xlarge($),Total costs($),Notes\n2026-11-01,55,55,\n")
    assert usage(preview) == [("h100_sxm", "2026-11", 0, 55, 0)]
