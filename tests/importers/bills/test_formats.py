"""Made-up files in the layouts of other suppliers' exports."""

import json

import pytest

import tcogui
from tcogui.importers.preview import Request
from tcogui.importers.reading import read_file
from tcogui.scenario.editing import blank_scenario
from tests.importers.bills.support import bill, into, open_questions, total, usage, warns, written
from tests.support import to_the_cent

DAY = "1795996800,1796083200,2026-11-30T00:00:00+00:00"
# 100 million tokens out at $10, 300 in at $2.50 and 100 cached at $1.25: $1,875.
OPENAI = {
    "usage.csv": "start_time,end_time,start_time_iso,num_model_requests,model,input_tokens,"
    f"output_tokens,input_cached_tokens\n{DAY},9.0,gpt-x,400000000.0,100000000.0,100000000.0\n"
    "1795910400,1795996800,2026-11-29T00:00:00+00:00,,,,,\n",
    "cost.csv": "start_time,end_time,start_time_iso,amount_value,amount_currency,line_item\n"
    f'{DAY},1000,usd,"gpt-x, output"\n{DAY},750,usd,"gpt-x, input"\n'
    f'{DAY},125,usd,"gpt-x, cached input"\n{DAY},40,usd,web search tool calls\n',
}
ANTHROPIC = {
    "usage.csv": "usage_date_utc,model_version,usage_input_tokens_no_cache,"
    "usage_input_tokens_cache_write_5m,usage_input_tokens_cache_write_1h,"
    "usage_input_tokens_cache_read,usage_output_tokens\n"
    "2026-11-30,claude-x,200000000,60000000,40000000,100000000,100000000\n",
    "cost.csv": "usage_date_utc,model,token_type,cost_usd,list_price_usd,cost_type\n"
    "2026-11-30,Claude X,output,1000.00,1000.00,token\n"
    "2026-11-30,Claude X,input_no_cache,400.00,400.00,token\n"
    "2026-11-30,Claude X,input_cache_write_5m,350.00,350.00,token\n"
    "2026-11-30,Claude X,input_cache_read,125.00,125.00,token\n"
    "2026-11-30,--,--,40.00,40.00,web_search\n",
}
COUNTS = {
    "output_tokens": 10**8,
    "uncached_input_tokens": 2 * 10**8,
    "cache_read_input_tokens": 10**8,
}
CENTS = {
    "output_tokens": "100000",
    "uncached_input_tokens": "75000",
    "cache_read_input_tokens": "12500",
}
ADMIN_API = {
    name: json.dumps({"data": [{"starting_at": "2026-11-30T00:00:00Z", "results": results}]})
    for name, results in (
        ("usage.csv", [{**COUNTS, "cache_creation": {"ephemeral_5m_input_tokens": 10**8}}]),
        ("cost.csv", [{"amount": n, "currency": "USD", "token_type": t} for t, n in CENTS.items()]),
    )
}


@pytest.mark.parametrize(
    "files", [OPENAI, ANTHROPIC, ADMIN_API], ids=["OpenAI", "Anthropic", "JSON"]
)
@pytest.mark.parametrize("order", [[""], ["usage.csv", "cost.csv"], ["cost.csv", "usage.csv"]])
def test_a_model_apis_exports_become_a_workload(tmp_path, files, order):
    scenario = blank_scenario()
    for name in order:
        scenario = into(scenario, written(tmp_path, files) / name)[0]
    (workload,), (offer,) = scenario.workloads.values(), scenario.offers.values()
    assert (workload.million_tokens, workload.input_ratio, workload.cached_share) == (100, 4, 0.25)
    prices = (offer.token_price, offer.input_token_price, offer.cached_token_price)
    assert prices == ((18.75, 0, 0) if order[0] == "cost.csv" else (10, 2.5, 1.25))
    assert tcogui.report(scenario)["options"]["stay"]["monthly"][1] == to_the_cent(1875)


def test_tokens_without_costs_ask_for_their_prices(tmp_path):
    path = written(tmp_path, OPENAI) / "usage.csv"
    prices = {"token_price": "10", "input_token_price": "2.5", "cached_token_price": "1.25"}
    assert open_questions(bill(path)) == list(prices)
    report = tcogui.report(into(blank_scenario(), path, **prices)[0])
    assert report["options"]["stay"]["monthly"][1] == to_the_cent(1875)


def test_usage_and_cost_for_different_days_are_warned_of(tmp_path):
    files = {**ANTHROPIC, "cost.csv": ANTHROPIC["cost.csv"].replace("11-30", "11-12", 1)}
    assert warns(bill(written(tmp_path, files)), "different days")


def test_oracles_cost_report(saved):
    start = "2026-11-30T10:00Z,COMPUTE"
    preview = saved(
        "lineItem/intervalUsageStart,product/service,product/Description,usage/billedQuantity,"
        "cost/unitPrice,cost/myCost,cost/currencyCode,cost/skuUnitDescription,lineItem/isCorrection\n"
        f"{start},OCI - Compute - GPU - H100,16,10,160,USD,GPU Per Hour,false\n"
        f"{start},OCI - Compute - GPU - H100,-8,10,-80,USD,GPU Per Hour,true\n"
        f"{start},OCI - NVIDIA AI Enterprise - H100,8,2.5,20,USD,GPU Per Hour,false\n"
        f"{start},Compute - GPU - E4,8,3,24,USD,GPU Per Hour,false\n"
        f"{start},Standard - E4 - Memory,4,0.5,2,USD,GB Hours,false\n"
    )
    assert (usage(preview), total(preview)["billed"]) == ([("h100_sxm", "2026-11", 8, 80, 0)], 126)
    assert open_questions(preview) == ["machine:compute - gpu - e4"]


def test_azures_cost_analysis_gives_spend(saved):
    preview = saved(
        "UsageDate,ServiceName,Meter,CostUSD,Cost,Currency\n"
        "2026-11-30,Virtual Machines,NC24ads A100 v4,110,100,EUR\n2026-11-30,Storage,LRS,11,10,EUR\n"
    )
    assert (preview.format, preview.data["currency"]) == ("Azure cost analysis", "EUR")
    assert (usage(preview), total(preview)["billed"]) == ([("a100_80", "2026-11", 0, 100, 0)], 110)


def test_a_machines_meter_under_another_of_azures_services_is_asked_about(saved):
    preview = saved(
        "Date,ServiceName,ServiceResource,Quantity,Cost,Currency\n"
        "2026-11-30,Azure Kubernetes Service,NC24ads_A100_v4,24,88,USD\n"
    )
    assert open_questions(preview) == ["charge:nc24ads_a100_v4"]


def test_googles_export_as_one_json_list(saved):
    record = {
        "sku_description": "TpuV5e running in Iowa",
        "usage_start_time": "2026-11-30",
        "cost": "12",
    }
    text = json.dumps([record | {"usage_amount": "36000", "usage_unit": "seconds"}], indent=1)
    assert usage(saved(text))[0][2:4] == (10, 12)


@pytest.mark.parametrize(
    "text",
    [
        "Date,Description,GPU hours,Rate,Amount (USD)\n2026-11-30,H100 SXM,800,2.5,2000\n",
        "Period,Instance,Hours,Cost (USD)\n2026-11-01 to 2026-11-30,gpu_8x_h100_sxm5,100,2000\n",
        "Month,GPU,GPUs per node,Nodes,Hours,Total USD\nNov 2026,H100,8,2,50,2000\n",
        "Date,GPU,Qty,Hours,Total USD\n2026-11-30,H100 x1,1,200,500\n2026-11-30,H100 x1,6,100,1500\n",
        "Usage date,Service name,GPU hours,Cost,Currency\n2026-11-30,H100,800,2000,USD\n",
        "Invoice 17\nDate;Item;Qty;Unit;Net amount;Discount;Currency\n"
        "30.11.2026;8x H100;100;hours;2.100,00;100,00;USD\n30.11.2026;H100 support;100;hours;5,00;;USD\n",
    ],
)
def test_another_suppliers_bill_is_read_by_its_headings(saved, text):
    preview = saved(text)
    assert (usage(preview), open_questions(preview)) == (
        [("h100_sxm", "2026-11", 800, 2000, 0)],
        [],
    )
    assert not warns(preview, "price times")


def test_columns_can_be_chosen(tmp_path):
    path = (
        written(tmp_path, {"a.csv": "Wann,Was,Wie lang,Wie viel\n2026-11-30,H100,800,2000\n"})
        / "a.csv"
    )
    unknown = read_file(Request(path), "bill")[1]
    roles = {"wann": "date", "wie_lang": "chip_hours", "wie_viel": "cost"}
    answers = {f"column.{key}": role for key, role in roles.items()}
    chosen = read_file(Request(path, answers=answers), "bill")[1]
    assert (usage(unknown), usage(chosen)) == ([], [("h100_sxm", "2026-11", 800, 2000, 0)])
    assert open_questions(unknown) == ["column.wie_lang", "column.wie_viel"]
    assert unknown.layout == chosen.layout
    assert all(q.remembered for q in chosen.questions if q.id in answers)


def test_hours_of_a_machine_of_unknown_size_are_asked_about(saved):
    preview = saved("Date,Item,Hours,Cost (USD)\n2026-11-30,H100 node,100,2000\n")
    assert (usage(preview), open_questions(preview)) == ([], ["machine:h100 node"])


@pytest.mark.parametrize(
    "text",
    [
        "GPU,Qty,Term,Start date,Price per hour,Total\nH100,64,12 months,2027-01-01,2.50,1401600\n",
        "Date,GPU,Cost per hour\n2026-11-01,H100,2.50\n",
        "Quotation\nDate,Item,Hours,Amount\n2026-11-01,H100,730,1825\n",
    ],
)
def test_a_quote_is_not_taken_for_a_bill(tmp_path, text):
    assert read_file(Request(tmp_path / "a.csv", text))[0] == "prices"
