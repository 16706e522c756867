"""Demand against capacity on one offer: what held chips cover, and what is rented."""

from dataclasses import dataclass

from tcogui.formula import (
    ONE,
    ZERO,
    Expr,
    ceiling,
    greatest,
    least,
    ratio,
    sum_of,
    when,
)
from tcogui.model.shared import Market, Shared
from tcogui.model.sheet import CHIP_HOURS, CHIPS, SHARE, Sheet
from tcogui.model.work import Placement

# Held chips are filled in this order.
HOLDERS = {"signed": "signed contracts", "owned": "owned chips", "new": "new contracts"}


@dataclass(frozen=True)
class Capacity:
    """Monthly lines, in chip-hours unless they say otherwise."""

    busy: Expr
    paid: Expr
    idle: Expr
    held_chips: Expr
    peak_chips: Expr
    rented: Expr
    rented_busy: Expr
    busy_share: dict[str, Expr]


@dataclass(frozen=True)
class _Band:
    weight: Expr
    busy: Expr
    nodes: Expr


def size_capacity(
    shared: Shared,
    sheet: Sheet,
    market: Market,
    placements: list[Placement],
    holdings: dict[str, list[Expr]],
) -> Capacity:
    """`holdings` has the chips held in each month, under the keys of HOLDERS."""
    name, shown = market.name, sheet.kept()
    bands = _bands(shared, sheet, market, [p for p in placements if not _can_wait(p)])

    def over_bands(chips: list[Expr]) -> Expr:
        return shared.hours * sum_of(b.weight * c for b, c in zip(bands, chips, strict=True))

    groups = {
        holder: sheet.sum(f"{name}: {words}", CHIPS, holdings[holder])
        for holder, words in HOLDERS.items()
    }
    held = shown.sum(f"{name}: chips committed or owned", CHIPS, groups.values())
    busy = shown.sum(f"{name}: busy hours", CHIP_HOURS, (p.busy for p in placements))
    waiting = sheet.sum(
        f"{name}: work that can wait", CHIP_HOURS, (p.busy for p in placements if _can_wait(p))
    )
    filled = held_busy = ZERO
    if held is not ZERO:
        if waiting is not ZERO:
            spare = over_bands([greatest(0, held - band.nodes) for band in bands])
            filled = sheet.line(
                f"{name}: spare hours filled by work that can wait",
                CHIP_HOURS,
                least(waiting, sheet.line(f"{name}: spare hours", CHIP_HOURS, spare)),
            )
        covered = [ZERO if band.busy is ZERO else least(band.busy, held) for band in bands]
        held_busy = sheet.line(
            f"{name}: busy hours of committed or owned chips",
            CHIP_HOURS,
            over_bands(covered) + filled,
            "Band by band, because chips that are idle at night cannot serve the daytime peak.",
        )
    beyond = [ZERO if band.nodes is ZERO else greatest(0, band.nodes - held) for band in bands]
    rented = shown.line(
        f"{name}: hours rented",
        CHIP_HOURS,
        over_bands(beyond) + (waiting - filled),
        "Whole nodes beyond those committed or owned, for as long as each band lasts.",
    )
    unused = [greatest(held, band.nodes) - band.busy for band in bands]
    return Capacity(
        busy=busy,
        paid=shown.line(f"{name}: hours paid for", CHIP_HOURS, held * shared.hours + rented),
        idle=shown.line(
            f"{name}: idle hours", CHIP_HOURS, greatest(0, over_bands(unused) - filled)
        ),
        held_chips=held,
        peak_chips=shown.line(
            f"{name}: chips needed at the peak", CHIPS, greatest(*(band.nodes for band in bands))
        ),
        rented=rented,
        rented_busy=sheet.line(
            f"{name}: busy hours of rented chips", CHIP_HOURS, greatest(0, busy - held_busy)
        ),
        busy_share=_busy_shares(shared, sheet, name, groups, held_busy),
    )


def _can_wait(placement: Placement) -> bool:
    return placement.demand.workload.deferrable


def _bands(shared: Shared, sheet: Sheet, market: Market, prompt: list[Placement]) -> list[_Band]:
    # Under a flat load all bands are alike, so one stands for the whole month.
    shaped = any(placement.demand.shaped for placement in prompt)
    averages = [
        sheet.line(f"{p.demand.name} on {market.name}: average busy", CHIPS, p.busy / shared.hours)
        for p in prompt
    ]
    needs: dict[tuple[int, Expr], Expr] = {}
    bands = []
    for band, weight in enumerate(shared.bands if shaped else [ONE]):
        suffix = f" in band {band + 1}" if shaped else ""
        busy, needed = [], []
        for index, (placement, average) in enumerate(zip(prompt, averages, strict=True)):
            demand = placement.demand
            load = demand.provisioned_loads[band]
            if (index, load) not in needs:
                varies = load is not ONE and demand.workload.autoscale
                needs[index, load] = sheet.line(
                    f"{demand.name} on {market.name}: chips needed{suffix if varies else ''}",
                    CHIPS,
                    _need(placement, average * load),
                )
            busy.append(average * demand.loads[band])
            needed.append(needs[index, load])
        nodes = sheet.line(
            f"{market.name}: chips needed{suffix}, in whole nodes",
            CHIPS,
            ceiling(sum_of(needed), market.inputs["node_chips"]),
        )
        bands.append(_Band(weight, sheet.sum(f"{market.name}: busy{suffix}", CHIPS, busy), nodes))
    return bands


def _need(placement: Placement, load: Expr) -> Expr:
    given = placement.demand.inputs
    with_headroom = load / given["target_utilisation"]
    fewest = given.get(f"min_chips.{placement.market.offer.accelerator}")
    return with_headroom if fewest is None else when(load > 0, greatest(fewest, with_headroom))


def _busy_shares(
    shared: Shared, sheet: Sheet, name: str, groups: dict[str, Expr], held_busy: Expr
) -> dict[str, Expr]:
    shares, earlier = {}, ZERO
    for holder, chips in groups.items():
        left = held_busy / shared.hours
        share = ratio(left if earlier is ZERO else greatest(0, left - earlier), chips)
        shares[holder] = sheet.line(
            f"{name}: busy share of {HOLDERS[holder]}",
            SHARE,
            ZERO if share is ZERO else least(1, share),
            "Work fills signed contracts first, then owned chips, then new contracts.",
        )
        earlier += chips
    return shares
