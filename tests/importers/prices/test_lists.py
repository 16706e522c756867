import gzip
import json
from pathlib import Path

import pytest
from pytest import approx

from tcogui.common.errors import InputError
from tcogui.importers import prices
from tcogui.importers.preview import Request, State
from tests.importers.prices.support import clear

FAULTS = Path(__file__).parents[1] / "faults"
SAMPLE = Path(__file__).parents[4] / "shared/formats/samples/gcp_catalog_skus.json"


def fault(number):
    return next(FAULTS.glob(f"{number}*"))


def offers(path=Path("list"), text=None):
    return prices.read(Request(path, text)).data["offers"]


def test_aws_upfront_and_hourly_rows_are_one_price():
    (offer,) = offers(fault("03"))
    assert [offer[plan] for plan in ("on_demand", "commit_1y", "commit_3y")] == approx([3, 2, 1.25])
    assert offer["upfront"] == {"commit_1y": 70080, "commit_3y": 262800}


def test_aws_saved_again_with_points_for_thousands():
    text = fault("03").read_text().replace('","', '";"').replace('.00"', ',00"')
    (offer,) = offers(text=text.replace("70080", "70.080").replace("262800", "262.800"))
    assert (offer["commit_1y"], offer["commit_3y"]) == approx((2, 1.25))


def test_aws_is_streamed_and_every_row_counted(tmp_path):
    lines = fault("03").read_text().splitlines()
    other = lines[6].replace("p4d.24xlarge", "m5.large").replace('"8"', '""')
    del lines[8]
    lines += [lines[6].replace("Linux", "Windows"), *[other] * 12_000]
    (tmp_path / "a.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    shares = []
    preview = prices.read(Request(tmp_path / "a.gz", progress=shares.append))
    assert sum(row.count for row in preview.rows) == len(lines)
    assert len(shares) > 1
    # Without its upfront row, the hourly one must not pass for the price.
    assert "commit_1y" not in preview.data["offers"][0]
    assert [row.place for row in preview.rows if row.state is State.IN_DOUBT] == ["Row 8"]


def test_skypilot_hosts_and_slices():
    gpu, tpu = offers(fault("04"))
    assert [gpu["on_demand"], gpu["spot"], tpu["on_demand"], tpu["spot"]] == approx(
        [3.8, 1.4, 4, 1.5]
    )
    alone = offers(text=fault("04").read_text().replace("a2-highgpu-4g", "n1-standard-8"))[0]
    assert alone["on_demand"] == 3
    assert "host not included" in alone["name"]


def test_azure_blocks_of_hours():
    assert [offer["on_demand"] for offer in offers(fault("06"))] == approx([3.4] * 3)


def test_azure_retail_prices():
    usual = {
        "armSkuName": "Standard_NC48ads_A100_v4",
        "unitOfMeasure": "1 Hour",
        "type": "Consumption",
        "currencyCode": "USD",
    }
    items = [
        {"retailPrice": 8, "savingsPlan": [{"retailPrice": 7, "term": "1 Year"}]},
        {"retailPrice": 2, "meterName": "NC48ads A100 v4 Spot"},
        {"retailPrice": 9, "productName": "NC Series Windows"},
        {"retailPrice": 5, "type": "DevTestConsumption"},
        {"retailPrice": 52560, "type": "Reservation", "reservationTerm": "1 Year"},
        {"retailPrice": 1, "armSkuName": "Standard_L4s", "meterName": "L4s Spot"},
    ]
    text = json.dumps({"Items": [usual | item for item in items]})
    (offer,) = offers(text=text)
    assert (offer["on_demand"], offer["spot"], offer["commit_1y"]) == (4, 1, 3)
    assert offer["rates"]["commit_1y_savings_plan"]["price"] == 3.5
    with pytest.raises(InputError, match="cut short"):
        offers(text=text[:-9])


def test_google_pricing_table():
    (offer,) = offers(
        text="SKU description,Unit description,Per unit quantity,List price (EUR),Contract price (EUR)\n"
        "TpuV5e running in Americas,hour,10,12,10\n"
        "Commitment v1: TpuV5e running in Americas for 1 Year,hour,1,0.80,\n"
        "Reserved V5e TPU in Americas in Calendar Mode,hour,1,0.90,\n"
    )
    assert (offer["on_demand"], offer["commit_1y"], offer["currency"]) == (1, 0.8, "EUR")
    assert offer["rates"]["calendar"]["price"] == 0.9


@pytest.mark.skipif(not SAMPLE.exists(), reason="needs Google's catalog sample")
def test_google_catalog():
    data = prices.read(Request(SAMPLE)).data
    (offer,) = data["offers"]
    assert offer["on_demand"] == approx(3.673385)
    assert offer["without_host"]["on_demand"] == approx(2.933908)
    assert data["currencies"] == ["IDR", "USD"]


def test_an_unreadable_slice_is_not_one_chip():
    text = fault("04").read_text().replace("tpu-v5p-16", "tpu-v5p-16 (new)")
    assert [offer["accelerator"] for offer in offers(text=text)] == ["a100_40"]


GOOGLE_TABLE = (
    "SKU description,Consumption model description,Unit description,List price (€),"
    "Contract price (€),Conversion rate to USD,List price ($),Contract price ($)\n"
)


@pytest.mark.parametrize(
    ("left_out", "expected"),
    [(None, (0.9, "EUR")), (3, (0.9, "EUR")), (4, (1.08, "USD"))],
)
def test_googles_price_keeps_the_currency_of_its_own_column(left_out, expected):
    text = GOOGLE_TABLE + "TpuV5e running in Americas,Default,hour,1,0.9,1.2,1.2,1.08"
    rows = [line.split(",") for line in text.splitlines()]
    kept = (",".join(cell for at, cell in enumerate(row) if at != left_out) for row in rows)
    (offer,) = offers(text="\n".join(kept))
    assert (offer["on_demand"], offer["currency"]) == expected


def test_googles_price_under_a_spend_commitment_is_not_on_demand():
    parts = {"Nvidia L4 GPU": 0.5, "G2 Instance Core": 0.025, "G2 Instance Ram": 0.005}
    (offer,) = offers(
        text=GOOGLE_TABLE
        + "".join(
            f"{sku} running in Americas,{model},hour,{price * share:.4f},,1,,\n"
            for model, share in (("Default", 1), ("Compute Flexible CUDs - 1 Year", 0.8))
            for sku, price in parts.items()
        )
    )
    whole = 0.5 + 4 * 0.025 + 16 * 0.005
    assert (offer["on_demand"], offer["commit_1y"]) == approx((whole, 0.8 * whole))


def test_azures_price_sheet_has_meters_and_other_services():
    preview = prices.read(
        Request(
            Path("sheet.csv"),
            "meterCategory,meterName,product,priceType,term,unitOfMeasure,unitPrice,currency\n"
            "Virtual Machines,ND96isrH100v5,NDsr H100 v5 Series,Consumption,,1 Hour,96,USD\n"
            "Virtual Machines,ND96isrH100v5,NDsr H100 v5,ReservedInstance,P3Y,1 Hour,1051200,USD\n"
            "Virtual Machines,ND96asr A100 v4,NDasr A100 v4,Savings Plan,P1Y,1 Hour,16,USD\n"
            "Virtual Machines,NC6s v3,NCSv3 Series Cloud Services,Consumption,,1 Hour,3.3,USD\n"
            "Machine Learning,NC6 v3 GPU Surcharge,Surcharge,Consumption,,1 Hour,0.1,USD\n",
        )
    )
    h100, a100 = clear(preview).data["offers"]
    assert (h100["accelerator"], h100["on_demand"], h100["commit_3y"]) == ("h100_sxm", 12, 5)
    assert (a100["accelerator"], a100["commit_1y"]) == ("a100_40", 2)


def test_skypilots_short_name_for_memory():
    text = "InstanceType,AcceleratorName,AcceleratorCount,Price\nx_V100-32Gx2,V100-32G,2.0,4.68\n"
    (offer,) = offers(text=text)
    assert (offer["accelerator"], offer["on_demand"]) == ("v100_32", 2.34)
