"""A log's usage as a preview, and as changes to a workload."""

from dataclasses import replace
from functools import partial

from tcogui.common.errors import InputError
from tcogui.importers.findings import Findings, chosen_workload
from tcogui.importers.preview import Preview
from tcogui.importers.utilisation.times import as_datetime, as_text
from tcogui.importers.utilisation.usage import HOUR, LoggedUsage, load_shape
from tcogui.scenario.editing import Changes, about, blank_scenario
from tcogui.scenario.schema import Scenario
from tcogui.text.display import day, number, percent

_WEEK = 168
_MEANINGS = {
    "busy": "Busy means that something ran, not that the chip ran at full speed.",
    "allocated": "Allocated means held by a job, whether busy or not.",
}
_TAKE = {"no": "No, only the load shape", "yes": "Yes, scaled to a month"}


def preview_of(usage: LoggedUsage, findings: Findings) -> Preview:
    scenario = findings.request.scenario or blank_scenario()
    shape = load_shape(usage, scenario.bands)
    if shape and usage.covered_hours and usage.covered_hours < _WEEK * 0.99:
        findings.warn("It covers less than a week, so it may miss nights, weekends or peaks.")
    chosen = findings.ask_workload("Which workload does it describe?")
    with_hours = chosen is not None and _takes_hours(usage, scenario, chosen, shape, findings)
    first, last = usage.period or (None, None)
    data = {
        "measure": usage.measure,
        "utilisation": usage.utilisation,
        "chips": usage.chips,
        "chip_hours": usage.chip_hours,
        "start": first and as_text(first),
        "end": last and as_text(last),
        "span_hours": (last - first) / HOUR if first and last else None,
        "covered_hours": usage.covered_hours,
        "bands": list(scenario.bands),
        "shape": shape,
        **usage.details,
    }
    changes = partial(_changes, usage, findings, chosen, with_hours)
    preview = findings.preview(usage.format, usage.layout, _in_words(usage), data, changes)
    if not shape:
        return preview
    bands = [
        (
            f"The {'next' if at else 'busiest'} {percent(band)} of the time",
            f"{number(load, 2)} times the average",
        )
        for at, (load, band) in enumerate(zip(shape, scenario.bands, strict=True))
    ]
    return replace(preview, overview=[("Load shape", bands)])


def _takes_hours(
    usage: LoggedUsage,
    scenario: Scenario,
    chosen: str,
    shape: list[float] | None,
    findings: Findings,
) -> bool:
    workload = scenario.workloads[chosen]
    if shape and workload.deferrable:
        findings.warn("This workload can wait for spare chips, so its shape is ignored.")
    if workload.kind != "usage" or not usage.mean_chips:
        return False
    hours = number(usage.mean_chips * scenario.finance.hours_per_month)
    text = f"Also set its chip-hours, to {hours} a month on the chip that it runs on?"
    if findings.ask("chip_hours", text, _TAKE, "no" if shape else None) != "yes":
        return False
    if workload.experiments:
        findings.warn(
            "The workload adds experiments on top. If the log includes them, set those to 0%."
        )
    return True


def _in_words(usage: LoggedUsage) -> str:
    parts = []
    if usage.utilisation is not None:
        counted = f"{number(usage.chips, 1, trim=True)} chips" if usage.chips else "chips"
        who = "chip was" if usage.chips == 1 else f"{counted} were"
        parts.append(f"The {who} {usage.measure} {percent(usage.utilisation, 1)} of the time.")
    if usage.chip_hours is not None:
        parts.append(f"{number(usage.chip_hours, 2, trim=True)} {usage.measure} chip-hours.")
    if not parts:
        return "Its readings wait for an answer."
    if usage.covered_hours:
        days = dict.fromkeys(day(as_datetime(edge)) for edge in usage.period or ())
        when = f", {' to '.join(days)}" if days else ""
        parts.append(f"It covers {number(usage.covered_hours, 2, trim=True)} hours{when}.")
    return " ".join([*parts, _MEANINGS[usage.measure]])


def _changes(
    usage: LoggedUsage, findings: Findings, chosen: str | None, with_hours: bool, scenario: Scenario
) -> Changes:
    workload_id = chosen_workload(scenario, chosen)
    key, workload = f"workloads.{workload_id}", scenario.workloads[workload_id]
    last_day = as_text(usage.period[1])[:10] if usage.period else None
    source = findings.source(last_day, f"{usage.format}. {_in_words(usage)}")
    changes: Changes = {}
    if shape := load_shape(usage, scenario.bands):
        changes[f"{key}.shape"] = shape
        changes |= {about("sources", f"{key}.shape.{band}"): source for band in range(len(shape))}
    if with_hours and usage.mean_chips:
        # A workload's chip-hours are counted at speed 1; the log's, on the chip that it runs on.
        offer = scenario.offers.get(workload.runs_on or "")
        speed = workload.speed.get(offer.accelerator or "", 1) if offer else 1
        changes[f"{key}.chip_hours"] = usage.mean_chips * scenario.finance.hours_per_month * speed
        changes[about("sources", f"{key}.chip_hours")] = source
    if not changes:
        waiting = [q.text for q in findings.questions.values() if q.answer is None]
        if usage.utilisation == 0 or not waiting:
            raise InputError(
                "It gives no load shape. Export a time with work in it, with its times."
            )
        raise InputError(f"Nothing can come in yet. {waiting[0]}")
    return changes
