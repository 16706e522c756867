import csv
import gzip
import io
import json
import random
from pathlib import Path

import duckdb
import openpyxl
import pytest

from tcogui.common.errors import InputError
from tcogui.common.progress import Cancelled
from tcogui.importers.bills import parts
from tcogui.importers.preview import Request, State
from tcogui.importers.reading import read_file
from tcogui.scenario.editing import blank_scenario
from tests.importers.bills.support import AZURE, FOCUS, bill, open_questions, total, usage

FAULTS = Path(__file__).parents[1] / "faults"
SAMPLES = Path(__file__).parents[4] / "shared/formats/samples"
CUR = (FAULTS / "01_chips_per_instance.csv").read_text()
CUR_USAGE = [("a10g", "2026-11", 25, 48, 0), ("h100_sxm", "2026-11", 100, 700, 0)]


@pytest.fixture(params=["copied", "in place"], autouse=True)
def both_ways_of_reading(request, monkeypatch):
    if request.param == "in place":
        monkeypatch.setattr(parts, "SMALL_BYTES", 0)


def test_instance_hours_are_multiplied_by_chips(saved):
    preview = saved(CUR)
    assert usage(preview) == CUR_USAGE
    assert total(preview) == {"rows": 5, "billed": 763, "effective": 763}
    assert preview.data["usage"][0]["provider"] == "AWS"


def test_a_purchase_is_not_counted_twice():
    preview = bill(FAULTS / "02_purchase_counted_twice.csv")
    assert usage(preview) == [("h100_sxm", "2026-11", 4800, 30_000, 6000)]
    assert total(preview)["effective"] == 36_000
    assert "purchase" in preview.warnings[0]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="The public samples are not here.")
@pytest.mark.parametrize(
    ("name", "rows", "billed", "currency", "chip_rows"),
    [
        ("focus_1_0_sample", 1000, 20.520227, "USD", 10),
        ("focus_spec_partly_unused", 2, 0, None, 0),
        ("focus_spec_purchase_and_unused", 3, 3.5, None, 0),
        ("aws_cur_legacy_first300", 300, 0.310923, "USD", 0),
        ("azure_ea_actual", 11, 8.545008, "USD", 0),
        ("azure_ea_amortized", 28, 16.296932, "USD", 0),
        ("azure_ea_anonymised", 27, 1.261369, "CAD", 0),
        ("azure_german_headers", 1, 0.075, "USD", 0),
    ],
)
def test_public_samples(name, rows, billed, currency, chip_rows):
    preview = bill(SAMPLES / f"{name}.csv")
    assert (total(preview)["rows"], preview.data["currency"]) == (rows, currency)
    assert total(preview)["billed"] == pytest.approx(billed, abs=1e-6)
    assert total(preview, "accelerators")["rows"] == chip_rows
    assert total(preview, "not_understood")["rows"] == 0


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="The public samples are not here.")
def test_rounded_effective_costs_bring_a_warning_and_a_choice():
    preview = bill(SAMPLES / "focus_1_0_sample.csv")
    assert total(preview, "accelerators")["effective"] == 13
    assert total(preview)["effective"] == pytest.approx(14.976514, abs=1e-6)
    assert any("BilledCost" in warning for warning in preview.warnings)
    a10g, m60 = usage(bill(SAMPLES / "focus_1_0_sample.csv", {"cost": "billed"}))
    assert a10g[2:4] + m60[2:4] == pytest.approx((6.283056, 10.203683, 1.686667, 1.9228), abs=1e-6)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(CUR.replace(",", ";").replace(".00", ",00"), id="decimal commas"),
        pytest.param(CUR.replace(",", "\t").encode("utf-16"), id="utf-16"),
        pytest.param(CUR.replace("EC2", "é").encode("cp1252"), id="cp1252"),
        pytest.param(CUR.upper().replace("\n", "\r\n"), id="capitals"),
        pytest.param(f"Our bill\n\n{CUR}Total,,,,,,,,763.00\nPrices exclude tax\n", id="titles"),
        pytest.param(CUR + CUR.splitlines()[0] + "\n", id="headings again"),
        pytest.param(CUR.replace("USD,", "USD,$"), id="signs"),
        pytest.param(CUR.replace("2026-11-02T00:00:00Z", "02.11.2026 00:00"), id="German dates"),
        pytest.param(CUR.replace("\nUsage", "\nUsage."), id="full stops"),
        pytest.param(CUR.replace("11-02T00:00:00Z", "10-31T20:00:00-04:00"), id="offsets"),
        pytest.param(gzip.compress(CUR.encode()), id="gzip"),
    ],
)
def test_a_bill_saved_again_reads_the_same(saved, content):
    preview = saved(content)
    assert (usage(preview), total(preview)["billed"]) == (CUR_USAGE, 763)


def test_a_folder_of_parquet_csv_and_xlsx_with_awkward_names(tmp_path):
    folder = tmp_path / "счёт [1]'s"
    folder.mkdir()
    (folder / "a[bc].csv").write_text(CUR)
    (folder / "ab.csv").write_text(CUR.replace("2026-11", "2026-12"))
    (folder / "Manifest.json").write_text("{}")
    source = FAULTS / "01_chips_per_instance.csv"
    duckdb.read_csv(str(source)).write_parquet(str(tmp_path / "p"))
    (tmp_path / "p").rename(folder / "[p].parquet")
    book = openpyxl.Workbook()
    for row in csv.reader(io.StringIO(CUR)):
        book.active.append([float(cell) if cell.endswith(".00") else cell for cell in row])
    book.save(folder / "w.xlsx")
    assert usage(bill(folder))[2] == ("h100_sxm", "2026-11", 100, 700, 0)
    assert usage(bill(folder, {"overlap": "add"}))[2:] == [
        ("h100_sxm", "2026-11", 300, 2100, 0),
        ("h100_sxm", "2026-12", 100, 700, 0),
    ]


@pytest.mark.parametrize(
    ("row", "question", "answer", "hours", "cost"),
    [
        ("2026-11-01,Usage,p9.4xlarge,,,2,Hours,9,9", "machine:p9.4xlarge", "4 x H100", 8, 9),
        ("11/02/2026,Usage,p5.4xlarge,,,2,Hours,9,9", "date_order", "month", 2, 9),
        ("2026-11-01,Usage,p5.4xlarge,,,7200,,9,9", "unit:", "seconds", 2, 9),
        ('2026-11-01,Usage,p5.4xlarge,,,200,Hours,"1,500","1,500"', "decimal_mark", ".", 200, 1500),
    ],
)
def test_doubts_are_asked_while_clear_rows_come_in(saved, row, question, answer, hours, cost):
    text = f"{FOCUS}USD,2026-11-01,Usage,p5.48xlarge,,,1,Hours,50,50\nUSD,{row}\n"
    assert open_questions(saved(text)) == [question]
    assert usage(saved(text)) == [("h100_sxm", "2026-11", 8, 50, 0)]
    assert usage(saved(text, {question: answer}))[0][2:4] == (8 + hours, 50 + cost)


def test_currencies_are_never_added(saved):
    text = CUR.replace("USD,28", "EUR,28")
    assert total(saved(text))["billed"] == 735
    assert saved(text).data["other_currencies"]["EUR"]["billed"] == 28
    assert usage(saved(text, {"currency": "EUR"})) == [("a10g", "2026-11", 20, 28, 0)]


def test_a_shared_commitments_waste_is_not_one_chips(saved):
    preview = saved(
        f"{FOCUS}USD,2026-11-01,Usage,p5.4xlarge,c,Used,1,Hours,0,5\n"
        "USD,2026-11-01,Usage,m5.large,c,Used,1,Hours,0,1\n"
        "USD,2026-11-01,Usage,Not used,c,Unused,1,Hours,0,3\n"
    )
    assert usage(preview) == [("h100_sxm", "2026-11", 1, 5, 0)]
    assert "unallocated" in preview.warnings[0]


def test_a_partly_covered_hour_counts_once(saved):
    start = "2026-11-01T01:00:00Z,USD,2026-11-01T00:00:00Z,Usage,p5.4xlarge"
    preview = saved(
        f"ResourceId,ChargePeriodEnd,{FOCUS}a,{start},c,Used,1,Hour,0,3\n"
        f"a,{start},,,1,Hour,2,2\nb,{start},,,1,Hour,7,7\n"
    )
    assert usage(preview) == [("h100_sxm", "2026-11", 2, 12, 0)]


def test_a_capacity_reservation_in_focus_is_not_more_hours_of_use(saved):
    start, machine = "USD,2026-11-01,Usage,$5 per", "Linux p5.4xlarge Instance Hour,,"
    preview = saved(
        f"{FOCUS}{start} On Demand {machine},10,Hours,50,50\n"
        f"{start} Reservation {machine},10,Hours,0,0\n"
        f"{start} Unused Reservation {machine},4,Hours,20,20\n"
    )
    assert usage(preview) == [("h100_sxm", "2026-11", 10, 50, 20)]


def test_a_chip_under_an_unknown_name_is_asked_about(saved):
    text = f"{FOCUS}USD,2026-11-01,Usage,Training on H100 in Iowa,,,10,Hours,90,90\n"
    assert open_questions(saved(text)) == ["machine:training on h100"]
    answered = saved(text, {"machine:training on h100": "1 x H100"})
    assert usage(answered) == [("h100_sxm", "2026-11", 10, 90, 0)]


def test_an_azure_meter_without_spaces(saved):
    preview = saved(f"{AZURE}2026-11-01,Virtual Machines,ND96isrH100v5,1 Hour,2,98,USD,Usage,\n")
    assert usage(preview) == [("h100_sxm", "2026-11", 16, 98, 0)]


@pytest.mark.parametrize(
    ("last", "level"),
    [
        ("2026-11-21T05:00:00Z", "2026-10"),
        ("11/21/2026", "2026-10"),
        ("2026-11-30", "2026-11"),
        ("2026-11-01", "2026-11"),
    ],
)
def test_a_month_that_stops_early_does_not_stand_for_today(last, level):
    days = ("2026-10-01", "2026-10-31", "2026-11-01", last)
    text = FOCUS + "".join(f"USD,{day},Usage,p5.4xlarge,,,1,Hours,5,5\n" for day in days)
    preview = read_file(Request(Path("bill.csv"), text, scenario=blank_scenario()))[1]
    assert {question.id: question.answer for question in preview.questions}["level"] == level
    assert any("after 21 November" in w for w in preview.warnings) == (level == "2026-10")


def test_aws_commitments(saved):
    rows = """DiscountedUsage,BoxUsage:p5.48xlarge,10,0,r,,300,,,,,
RIFee,HeavyUsage:p5.48xlarge,12,360,r,,,20,40,,,
SavingsPlanCoveredUsage,BoxUsage:g5.xlarge,10,10,,s,,,,7,,
SavingsPlanNegation,BoxUsage:g5.xlarge,10,-10,,s,,,,,,
SavingsPlanRecurringFee,ComputeSP,1,9,,s,,,,,9,7
Usage,EBSOptimized:p5.48xlarge,10,0,,,,,,,,
Tax,,1,5,,,,,,,,"""
    preview = saved(
        "lineItem/UsageStartDate,pricing/unit,lineItem/LineItemType,lineItem/UsageType,"
        "lineItem/UsageAmount,lineItem/UnblendedCost,reservation/ReservationARN,"
        "savingsPlan/SavingsPlanARN,reservation/EffectiveCost,"
        "reservation/UnusedAmortizedUpfrontFeeForBillingPeriod,reservation/UnusedRecurringFee,"
        "savingsPlan/SavingsPlanEffectiveCost,savingsPlan/TotalCommitmentToDate,"
        "savingsPlan/UsedCommitment\n" + "".join(f"2026-11-01,Hrs,{r}\n" for r in rows.split())
    )
    assert usage(preview) == [("a10g", "2026-11", 10, 7, 2), ("h100_sxm", "2026-11", 80, 300, 60)]
    assert total(preview) == {"rows": 7, "billed": 374, "effective": 374}


def test_cost_explorer(saved):
    preview = saved(
        "Instance type,p5.48xlarge($),m5.large($),Total costs($),p5.48xlarge(Hrs)\n"
        "Instance type total,900,5,905,15\n2026-10-01,600,5,605,10\n2026-11-01,300,,300,5\n"
    )
    assert [item[1:4] for item in usage(preview)] == [("2026-10", 80, 600), ("2026-11", 40, 300)]
    assert (total(preview)["billed"], open_questions(preview)) == (905, ["basis"])


@pytest.mark.parametrize("as_parquet", [False, True])
def test_googles_export_adds_credits_fees_and_hosts(tmp_path, as_parquet):
    def record(sku, cost, hours, **credits):
        return {
            "sku": {"description": sku},
            "usage_start_time": "2026-11-03 08:00:00 UTC",
            "cost": cost,
            "currency": "USD",
            "usage": {
                "amount": hours * 3600,
                "amount_in_pricing_units": hours,
                "pricing_unit": "hour",
            },
            "credits": [{"type": kind, "amount": amount} for kind, amount in credits.items()],
        }

    records = [
        record("Nvidia Tesla A100 GPU running in Americas", 30, 10, PROMOTION=-4),
        record("A2 Instance Core running in Americas", 6, 120),
        record("TpuV5e running in Americas", 12, 10, COMMITTED_USAGE_DISCOUNT=-12),
        record("Commitment v1: TpuV5e running in Americas for 1 Year", 9, 12),
    ]
    path = tmp_path / "export.json"
    path.write_text("\n".join(map(json.dumps, records)))
    if as_parquet:
        duckdb.read_json(str(path)).write_parquet(str(path := tmp_path / "export.parquet"))
    assert usage(bill(path)) == [
        ("a100_40", "2026-11", 10, 36, 0),
        ("tpu_v5e", "2026-11", 10, 9, 0),
    ]
    assert total(bill(path))["billed"] == 41
    assert usage(bill(path, {"hosts": "exclude"}))[0][3] == 30


def test_a_row_for_each_credit_counts_the_cost_once(saved):
    row = "RTX 6000 96GB running in Iowa,2026-11-01,20,36000,seconds"
    preview = saved(
        "sku_description,usage_start_time,cost,usage_amount,usage_unit,credit_type,credit_amount\n"
        f"{row},DISCOUNT,-2\n{row},SUSTAINED_USAGE_DISCOUNT,-3\n"
    )
    assert usage(preview) == [("rtx_pro_6000", "2026-11", 10, 15, 0)]


def test_googles_cost_table(saved):
    preview = saved(
        "Invoice number,1\nCurrency,CAD\n"
        "SKU description,Credit type,Cost type,Usage start date,Usage amount,Usage unit,"
        "Unrounded Cost ($),Cost ($)\n"
        'TpuV6e running in Americas,,Usage,2026-10-31,"1,200",hour,3000.004,3000.00\n'
        'TpuV6e running in Americas,DISCOUNT,Usage,2026-10-31,"1,200",hour,-300,-300\n'
        ",,Tax,,,,10,10\n,,Total,,,,2710.004,2710.00\n"
    )
    assert usage(preview) == [("tpu_v6e", "2026-10", 1200, 2700.004, 0)]
    assert (preview.data["currency"], total(preview)["billed"]) == ("CAD", 2710.004)


@pytest.mark.parametrize(("quantity", "hours"), [(200, 200), (2, 200)])
def test_azures_blocks_are_tested_against_the_price(saved, quantity, hours):
    preview = saved(
        f"{AZURE}11/21/2026,Virtual Machines,NC24ads A100 v4 Spot,100 Hours,{quantity},700,USD,Usage,r\n"
        "11/21/2026,Virtual Machines,L4s Spot,1 Hour,5,1,USD,Usage,\n"
        "11/02/2026,,,,,30,USD,UnusedReservation,r\n"
    )
    assert usage(preview) == [("a100_80", "2026-11", hours, 700, 30)]


def test_azures_actual_and_amortised_files_are_not_added(tmp_path):
    start = f"{AZURE}2026-11-01,Virtual Machines,NC6s v3,1 Hour,1,3,USD"
    (tmp_path / "a.csv").write_text(f"{start},Purchase,r\n")
    (tmp_path / "b.csv").write_text(f"{start},Usage,r\n")
    with pytest.raises(InputError, match="only the amortised"):
        bill(tmp_path)


def test_an_unknown_type_of_charge_is_in_doubt(saved):
    assert total(saved(CUR.replace("\nUsage", "\nNutzung", 1)), "not_understood")["billed"] == 560


def test_damage_is_named(saved):
    doubts = [r for r in saved(CUR.replace("560.00", "NaN")).rows if r.state is State.IN_DOUBT]
    assert "“NaN” is not a number" in doubts[0].reason
    with pytest.raises(InputError, match="cut short"):
        saved(gzip.compress((CUR + CUR.partition("\n")[2] * 600).encode())[:-20])


def test_cancelling_stops_the_import():
    def stop_midway(done):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_file(Request(FAULTS / "01_chips_per_instance.csv", progress=stop_midway))


def test_generated_damage_gives_a_reconciled_result_or_a_clear_error(tmp_path):
    chance, path, refused = random.Random(6), tmp_path / "bill.csv", 0
    seeds = [CUR.encode(), (FAULTS / "02_purchase_counted_twice.csv").read_bytes()]
    scraps = [b'"', b",", b"\n", b"\r", b"\0", b"\xff", b"1e999", b"-", b"{", b"", b"9" * 400]
    for _ in range(40):
        content = bytearray(chance.choice(seeds))
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(content))
            content[at : at + chance.choice((0, 1, 30))] = chance.choice(scraps)
        path.write_bytes(chance.choice((b"",) * 9 + (b"PAR1", b"\x1f\x8b")) + content)
        try:
            # Named as a bill, since the damage may take the headings that show it to be one.
            json.dumps(bill(path, kind="bill").data, allow_nan=False)
        except InputError:
            refused += 1
    assert 0 < refused < 40
