"""The cost model a second time, in plain loops, to check the engine against.

It was written from the model's description, and shares no code with the engine.
"""

import math
from collections import defaultdict

PURPOSES = ("compute", "experiments", "interruptions", "parallel_run")
NOT_CASH = ("residual", "overhang", "delay", "tax")
ONE_TIME = ("migration", "parallel_run", "stranded", "exit", "shortfall", "delay", "credits")
HALF_CENT = 0.005


def grow(rate, months):
    return (1 + rate) ** (months / 12)


def graduated(quantity, tiers):
    tops = [tier["from"] for tier in tiers[1:]] + [math.inf]
    return sum(
        max(0, min(quantity, top) - tier["from"]) * tier["price"]
        for tier, top in zip(tiers, tops, strict=True)
    )


def along(path, value, age, fields, own_growth):
    """Month by month: a phase's figure replaces the value, and else it grows as the month before."""
    months = [(phase, at == 0) for phase in path for at in range(phase["months"])]
    for step in range(age + 1):
        if step:
            before = months[step - 1][0].get(fields[1], 0) if step <= len(months) else own_growth
            value *= grow(before, 1)
        if step < len(months) and months[step][1]:
            value = months[step][0].get(fields[0], value)
    return value


def life_of(row):
    return row["financing"]["months"] if row.get("handed_back") else row["life_months"]


def supplier(row):
    return row.get("provider", "").strip().casefold()


def chip_hours(workload, offer, t):
    """Chip-hours in month t, or million tokens on a pay-per-token service."""
    age = t - workload.get("first_month", 1)
    if age < 0 or t > workload.get("last_month", math.inf):
        return 0
    own = next(
        workload[k] for k in ("chip_hours", "million_tokens", "billion_tokens") if k in workload
    )
    size = along(
        workload.get("path", []), own, age, ("amount", "growth"), workload.get("growth", 0)
    )
    size *= grow(workload.get("deviation", 0), age)
    if "token_price" in offer:
        return size
    speed = workload["speed"][offer["accelerator"]]
    if workload["kind"] == "usage":
        return size / speed
    if workload["kind"] == "inference":
        return size * 1e6 / (speed * 3600)
    duration = workload.get("duration_months", 1)
    if age % workload.get("every_months", math.inf) >= duration:
        return 0
    tokens = workload.get("runs", 1) * size * 1e9
    return tokens / (speed * 3600) / duration


class Ledger:
    """One option's amounts, by category and column."""

    def __init__(self, scenario, option, baseline=None):
        self.scenario, self.option, self.baseline = scenario, option, baseline or self
        self.finance = scenario["finance"]
        self.horizon = self.finance["horizon_months"]
        self.months = range(1, self.horizon + 1)
        self.hours = self.finance.get("hours_per_month", 730)
        self.bands = scenario.get("bands", [0.05, 0.25, 0.40, 0.30])
        self.moves, self.migration = option.get("moves", {}), option.get("migration", {})
        self.recovery = option.get("stranded_recovery", 0)
        self.amounts = defaultdict(lambda: [0.0] * (self.horizon + 1))
        self.bills, self.book_fall = defaultdict(float), defaultdict(float)
        self.counted = defaultdict(float)  # by supplier and month
        self.books = defaultdict(lambda: defaultdict(float))  # what leases add, and balances
        self.sooner = defaultdict(float)
        self.signed_unused, self.signed_overhang = {}, {}
        self.short_months, self.owed, self.once, self.write_down = [], 0, 0, 0
        for offer_id in scenario["offers"]:
            self.cost_offer(offer_id)
        self.cost_promises()
        self.cost_migration()
        self.cost_people_and_rows()
        for t in range(self.horizon + 1):
            at_horizon = self.amounts["overhang"][t] + self.write_down * (t == self.horizon)
            at_horizon += self.sooner[t]
            self.add("tax", t, -self.finance.get("tax_rate", 0) * (self.expense(t) + at_horizon))

    def add(self, category, column, amount):
        if 0 <= column <= self.horizon:
            self.amounts[category][column] += amount

    def column(self, t, without=()):
        return sum(row[t] for name, row in self.amounts.items() if name not in without)

    def expense(self, t):
        return (
            self.column(t, (*NOT_CASH, "prepayments", "hardware", "financing")) + self.book_fall[t]
        )

    def discount(self, months):
        return grow(self.finance.get("discount_rate", 0), -months)

    def exchange(self, offer):
        own = self.finance.get("currency", "USD")
        return 1 if offer.get("currency", own) == own else self.finance["fx"][offer["currency"]]

    def price(self, offer, key, month):
        return offer.get(key, 0) * self.exchange(offer) * self.net(offer) * self.index(offer, month)

    def net(self, offer, agreed=False):
        for row in self.scenario.get("discounts", {}).values():
            if supplier(row) == supplier(offer) and (row.get("off_agreed") or not agreed):
                return 1 - row.get("share", 0)
        return 1

    def agreed(self, offer, row, key):
        signed = any(
            row is r
            for rows in ("contracts", "purchases")
            for r in self.scenario.get(rows, {}).values()
        )
        return row[key] * self.exchange(offer) * (1 if signed else self.net(offer, agreed=True))

    def index(self, offer, month):
        drift, within = offer.get("drift", 0), min(month, self.horizon)
        if month < 1:
            return grow(drift, month - 1)
        return along(offer.get("path", []), 1, within - 1, ("level", "drift"), drift) * grow(
            drift, month - within
        )

    def token_price(self, offer, workload, t):
        prompt, cached = self.price(offer, "input_token_price", t), workload.get("cached_share", 0)
        again = (
            self.price(offer, "cached_token_price", t) if "cached_token_price" in offer else prompt
        )
        ratio = workload.get("input_ratio", 0)
        return self.price(offer, "token_price", t) + ratio * (
            (1 - cached) * prompt + cached * again
        )

    def live(self, move):
        return move.get("go_live", 1) + self.migration.get("slip_months", 0)

    def work(self, workload_id, offer_id, t):
        workload, offer = self.scenario["workloads"][workload_id], self.scenario["offers"][offer_id]
        move, moved, parallel = self.moves.get(workload_id), 0, 0
        if move:
            live, share = self.live(move), move.get("share", 1)
            moved = share * min(1, max(0, (t - live + 1) / move.get("ramp_months", 1)))
            if move["to"] == offer_id and live - move.get("parallel_months", 0) <= t < live:
                parallel = share * move.get("parallel_share", 0)
        hours = chip_hours(workload, offer, t)
        compute = hours * (1 - moved if workload["runs_on"] == offer_id else moved)
        experiments = compute * workload.get("experiments", 0)
        trains = workload["kind"] in ("training", "fine_tuning")
        lost = (compute + experiments) * (1 / offer.get("goodput", 1) - 1) if trains else 0
        return dict(zip(PURPOSES, (compute, experiments, lost, hours * parallel), strict=True))

    def capacity(self, offer, loads, held):
        """Held busy hours and rented hours, for (workload, busy hours) pairs."""
        deferrable = sum(hours for workload, hours in loads if workload.get("deferrable"))
        spare = held_busy = rented = 0
        for band, weight in enumerate(self.bands):
            busy = need = 0
            for workload, hours in loads:
                if workload.get("deferrable") or hours <= 0:
                    continue
                shape = workload.get("shape", [1] * len(self.bands))
                mean = sum(w * load for w, load in zip(self.bands, shape, strict=True))
                busy += hours / self.hours * shape[band] / mean
                sized = (shape[band] if workload.get("autoscale", True) else max(shape)) / mean
                if sized > 0:
                    floor = workload.get("min_chips", {}).get(offer["accelerator"], 0)
                    target = workload.get("target_utilisation", 1)
                    need += max(floor, hours / self.hours * sized / target)
            node = offer.get("node_chips", 1)
            nodes = math.ceil(round(need, 9) / node) * node
            spare += self.hours * weight * max(0, held - nodes)
            held_busy += self.hours * weight * min(busy, held)
            rented += self.hours * weight * max(0, nodes - held)
        filled = min(deferrable, spare)
        return held_busy + filled, rented + deferrable - filled

    def holdings(self, offer_id):
        """Signed contracts, owned chips and new contracts, as (id, row, first, last month)."""

        def contracts(holder):
            for key, row in holder.get("contracts", {}).items():
                last = row.get("start", 1) + row["months"] - 1
                exits = self.option.get("exits", {}) if holder is self.scenario else {}
                leaves = row.get("exit_month", exits.get(key, math.inf))
                yield (
                    key,
                    row,
                    row.get("start", 1),
                    min(last, leaves) if leaves <= self.horizon else last,
                )

        def purchases(holder, sales):
            for key, row in holder.get("purchases", {}).items():
                first = row.get("in_service", 1)
                yield key, row, first, min(first + life_of(row) - 1, sales.get(key, math.inf))

        owned = [
            *purchases(self.scenario, self.option.get("sell", {})),
            *purchases(self.option, {}),
        ]
        return [
            [h for h in group if h[1]["offer"] == offer_id and h[2] <= self.horizon and h[3] >= 1]
            for group in (contracts(self.scenario), owned, contracts(self.option))
        ]

    def term(self, row):
        """The chips, the bill and its prepaid part in each month of a contract as it was signed."""
        offer, start = self.scenario["offers"][row["offer"]], row.get("start", 1)
        rate = (
            self.price(offer, row["plan"], start)
            if "plan" in row
            else self.agreed(offer, row, "rate")
        )
        phases = [phase for phase in row.get("phases", []) for _ in range(phase["months"])] or [{}]
        phases = (phases + phases[-1:] * row["months"])[: row["months"]]
        chips = [row["chips"] * phase.get("share", 1) for phase in phases]
        bills = [
            n * self.hours * rate * p.get("level", 1) for n, p in zip(chips, phases, strict=True)
        ]
        credited, against = (
            [row.get("prepaid", 0) * bill for bill in bills],
            row.get("prepaid_against", "all"),
        )
        if against != "all":
            left = sum(credited)
            for at in sorted(range(len(bills)), reverse=against == "last"):
                credited[at] = min(left, bills[at])
                left -= credited[at]
        return dict(enumerate(zip(chips, bills, credited, strict=True), start=start))

    def cost_offer(self, offer_id):
        offer, groups = self.scenario["offers"][offer_id], self.holdings(offer_id)
        here = {
            key: workload
            for key, workload in self.scenario.get("workloads", {}).items()
            if offer_id in (workload["runs_on"], self.moves.get(key, {}).get("to"))
        }
        credits = [c for c in self.option.get("credits", {}).values() if c["offer"] == offer_id]
        credit_left, busy_shares = [c["amount"] * self.exchange(c) for c in credits], {}
        for t in self.months:
            work = [(workload, self.work(key, offer_id, t)) for key, workload in here.items()]
            loads = [(workload, sum(hours.values())) for workload, hours in work]
            all_busy, prepaid = sum(hours for _, hours in loads), 0
            if "token_price" in offer:
                prices = [self.token_price(offer, workload, t) for workload, _ in work]
                bill = sum(price * hours for price, (_, hours) in zip(prices, loads, strict=True))
            else:
                active = [[h[1] for h in group if h[2] <= t <= h[3]] for group in groups]
                bill, busy_cost, prepaid, busy_shares[t] = self.cost_chips(
                    offer_id, t, loads, active
                )
                prices = [busy_cost / all_busy if all_busy else 0] * len(work)
            for price, (_, hours) in zip(prices, work, strict=True):
                for purpose in PURPOSES:
                    self.add(purpose, t, price * hours[purpose])
            self.bills[t] += bill
            paid = 0
            for at, credit in enumerate(credits):
                if credit.get("first_month", 1) <= t <= credit.get("expires", self.horizon):
                    due = bill - prepaid
                    used = min(credit_left[at], credit.get("share_of_bill", 1) * due, due - paid)
                    credit_left[at] -= used
                    paid += used
            self.add("credits", t, -paid)
            self.counted[supplier(offer), t] += bill - paid
        for _, row, first, last in groups[1]:
            self.cost_hardware(offer, row, first, last, busy_shares)
        for group in (0, 2):
            for holding in groups[group]:
                self.cost_term(offer_id, here, group, holding, busy_shares)

    def cost_chips(self, offer_id, t, loads, active):
        offer = self.scenario["offers"][offer_id]
        terms = [[self.term(row)[t] for row in active[group]] for group in (0, 2)]
        chips = [sum(month[0] for month in months) for months in terms]
        chips.insert(1, sum(row["chips"] for row in active[1]))
        held_busy, rented = self.capacity(offer, loads, sum(chips))
        left, shares = held_busy, []
        for count in chips:
            taken = min(left, count * self.hours)
            shares.append(taken / (count * self.hours) if count else 0)
            left -= taken
        signed, new = (sum(month[1] for month in months) for months in terms)
        prepaid = sum(month[2] for months in terms for month in months)
        spot, loss = self.option.get("spot", {}).get(offer_id, 0), offer.get("spot_loss", 0)
        spot_rate = spot * self.price(offer, "spot", t)
        rate = (1 - spot) * self.price(offer, "on_demand", t) + spot_rate
        if "on_demand" not in offer:
            rate = spot_rate = 0
            if rented > 1e-6:
                self.short_months.append(t)
        lost = rented * spot_rate * loss / (1 - loss)
        rented_busy = sum(hours for _, hours in loads) - held_busy
        busy_cost = signed * shares[0] + new * shares[2] + rented_busy * rate
        self.signed_unused[offer_id, t] = signed * (1 - shares[0])
        stranded = max(0, signed * (1 - shares[0]) - self.baseline.signed_unused[offer_id, t])
        self.add("idle", t, signed + new + rented * rate - busy_cost - stranded)
        self.add("stranded", t, stranded * (1 - self.recovery))
        self.add("interruptions", t, lost)
        self.add("prepayments", t, -prepaid)
        return signed + new + rented * rate + lost, busy_cost, prepaid, shares

    def cost_term(self, offer_id, here, group, holding, busy_shares):
        (key, row, first, last), horizon = holding, self.horizon
        offer = self.scenario["offers"][offer_id]
        term = self.term(row)
        self.add("prepayments", first - 1, sum(month[2] for month in term.values()))
        if last < max(term):
            _, bills, credited = map(sum, zip(*(term[t] for t in term if t > last), strict=True))
            fee = row.get("exit_fee", 0) * self.exchange(offer)
            self.add("exit", last, fee + row.get("exit_share", 0) * bills)
            self.add("prepayments", last, -credited)
        self.book_contract(row, term, first, last)
        later = {t - horizon: term[t] for t in range(horizon + 1, last + 1)}
        self.add("residual", horizon, -sum(credited for *_, credited in later.values()))
        self.owed += sum(bill - credited for _, bill, credited in later.values())
        chips, bills, _ = map(sum, zip(*(term[t] for t in term if t >= 1), strict=True))
        level = bills / chips if chips else 0
        settled = [
            self.live(move) + move.get("ramp_months", 1) - 1
            for move in self.moves.values()
            if move["to"] == offer_id
        ]
        window = range(min(horizon, max(1, first, horizon - 11, *settled)), horizon + 1)
        use = sum(busy_shares[t][group] for t in window) / len(window)
        use *= self.finance.get("use_after_horizon", 1)
        if all(workload.get("last_month", math.inf) <= horizon for workload in here.values()):
            use = 0
        owed = worth = renewed = 0
        for k, (chips, bill, _) in later.items():
            levelled, discount = chips * level, self.discount(k)
            on_demand = chips * self.hours * self.price(offer, "on_demand", horizon + k)
            owed += discount * levelled
            worth += discount * use * (on_demand if "on_demand" in offer else levelled)
            renewed += (
                discount
                * levelled
                * self.index(offer, horizon + k)
                / self.index(offer, max(1, first))
            )
            self.add("residual", horizon, discount * (bill - levelled))
            self.write_down += discount * (bill - levelled)
        if self.finance.get("renewal_cap"):
            worth = min(worth, self.finance.get("use_after_horizon", 1) * renewed)
        overhang = max(0, owed - worth)
        if group == 0:
            self.signed_overhang[key] = overhang
            overhang -= self.recovery * max(0, overhang - self.baseline.signed_overhang[key])
        self.add("overhang", horizon, overhang)

    def book_contract(self, row, term, first, last):
        books, lease = self.books, row.get("lease")
        share = lease.get("share", 1) if lease else 0
        for t in range(first - 1, last):
            unused = sum(term[u][2] for u in term if u > t)
            books["prepaid"][t] += unused * (1 - share * (t >= first))
        if not lease:
            return
        rate, paid = lease["rate"] / 12, {t: share * (b - c) for t, (_, b, c) in term.items()}

        def liability(t):
            return sum(paid[u] / (1 + rate) ** (u - t) for u in term if u > t)

        asset = opening = liability(first - 1) + share * sum(month[2] for month in term.values())
        even = share * sum(month[1] for month in term.values()) / len(term)
        for t in range(first, last + 1):
            interest, charges = rate * liability(t - 1), {"opex": -share * term[t][1]}
            if lease["kind"] == "finance":
                charges |= {"depreciation": opening / len(term), "interest": interest}
                asset -= opening / len(term)
            else:
                charges["opex"] += even
                asset -= even - interest
            if t == last:
                refund = sum(term[u][2] for u in term if u > t)
                charges["opex"] += asset - liability(t) - share * refund
            else:
                books["assets"][t] += asset
                books["debt"][t] += liability(t)
            for name, amount in charges.items():
                books[name][t] += amount * (t >= 1)

    def cost_loan(self, terms, price, first, last):
        months, rate, ahead = terms["months"], terms["rate"] / 12, terms.get("in_advance", False)
        balance, buyout = price * (1 - terms.get("down", 0)), price * terms.get("buyout", 0)
        one = sum((1 + rate) ** -(k - ahead) for k in range(1, months + 1))
        payment, end = (
            (balance - buyout / (1 + rate) ** months) / one,
            min(last, first + months - 1),
        )
        self.add("financing", first - 1, -balance)
        for t in range(first - 1, end + 1):
            interest = rate * balance * (t >= first)
            paid = balance + interest if t == end else payment * (t + ahead >= first)
            balance += interest - paid
            if t >= 1:
                self.add("financing", t, paid - interest)
                self.add("interest", t, interest)
            elif t == 0 and ahead and end >= 1:
                self.add("financing", 0, paid)
            self.books["debt"][t] += balance
            self.add("residual", t, balance * (t == self.horizon))
            self.owed += paid * (t > self.horizon)

    def cost_hardware(self, offer, row, first, last, busy_shares):
        if "price" in row:
            price = row["chips"] * self.agreed(offer, row, "price")
        else:
            price = row["chips"] * self.price(offer, "purchase", first)
        back = row.get("handed_back")
        resale = row["financing"].get("buyout", 0) if back else row.get("resale", 0)
        floor, kw = price * resale, row["chips"] * row.get("kw_per_chip", 0)

        def book(t):
            return price - (price - floor) * (t - first + 1) / life_of(row)

        def market(t):
            worth = max(
                floor, book(t) * min(1, self.index(offer, t + 1) / self.index(offer, first))
            )
            return worth * (1 if back else self.finance.get("used_hardware_value", 1))

        self.add("hardware", first - 1, price)
        at_once = row.get("tax_upfront", 0)
        self.sooner[first] += at_once * price * (first >= 1)
        for t in range(first - 1, last):
            self.books["assets"][t] += book(t)
        if "financing" in row:
            self.cost_loan(row["financing"], price, first, last)
        for t in range(max(1, first), min(last, self.horizon) + 1):
            idle_draw = row.get("idle_draw", 1)
            draw = kw * (idle_draw + (1 - idle_draw) * busy_shares[t][1]) * row.get("pue", 1)
            self.add("power", t, draw * self.hours * row.get("power_price", 0))
            self.add("facility", t, kw * row.get("colo_price", 0))
            self.add("maintenance", t, price * row.get("maintenance", 0) / 12)
            fall = book(t - 1) - (0 if t == last else book(t))
            self.book_fall[t] += fall
            self.sooner[t] -= at_once * fall
        if last <= self.horizon:
            self.add("resale", last, -market(last))
        else:
            self.add("residual", self.horizon, -market(self.horizon))
            self.write_down += (1 - at_once) * book(self.horizon) - market(self.horizon)

    def cost_promises(self):
        horizon, gaps = self.horizon, defaultdict(float)
        settled = [self.live(move) + move.get("ramp_months", 1) - 1 for move in self.moves.values()]
        window = range(min(horizon, max(1, horizon - 11, *settled)), horizon + 1)
        for row in (
            r for o in (self.scenario, self.option) for r in o.get("spend_commitments", {}).values()
        ):
            who, fx, first = supplier(row), self.exchange(row), row.get("start", 1)
            if first > horizon:
                continue
            spend = {
                t: self.counted[who, t]
                + row.get("other_spend", 0) * fx * grow(row.get("other_growth", 0), t - 1)
                for t in self.months
            }
            mean = sum(spend[t] for t in window) / len(window)
            for period in row["periods"]:
                months = range(first, first := first + period["months"])
                counted = sum(spend.get(t, mean) + gaps[who, t] for t in months if t >= 1)
                counted += row.get("spent", 0) * fx * (1 in months)
                gap = (
                    row.get("payable", 1)
                    * max(0, period["amount"] * fx - counted)
                    * (months[-1] >= 1)
                )
                gaps[who, months[-1]] += gap
                self.add("shortfall", months[-1], gap)
                if months[-1] > horizon:
                    self.add("overhang", horizon, self.discount(months[-1] - horizon) * gap)

    def cost_migration(self):
        plan, tasks = self.migration, self.migration.get("tasks", {}).values()
        start, slip = plan.get("start", 1), plan.get("slip_months", 0)
        latest = max((move.get("go_live", 1) for move in self.moves.values()), default=1)
        length, markup = max(1, latest - start), 1 + plan.get("contingency", 0)
        people = sum(t.get("person_months", 0) * t.get("yearly_cost", 0) / 12 for t in tasks)
        fees = sum(task.get("fees", 0) for task in tasks)
        for month in range(length + slip):
            self.add(
                "migration", start + month, (people + fees * (month < length)) * markup / length
            )
        delay = plan.get("delay_months", 0) * plan.get("value_per_month", 0)
        self.add("delay", min(self.horizon, latest + slip), delay)

    def cost_people_and_rows(self):
        def months(row):
            last = min(self.horizon, row.get("last_month", self.horizon))
            return range(max(1, row.get("first_month", 1)), last + 1)

        for holder in (self.scenario, self.option):
            for row in holder.get("staff", {}).values():
                for t in months(row):
                    raised = grow(self.finance.get("wage_growth", 0), t - 1)
                    self.add("staffing", t, row["fte"] * row["yearly_cost"] / 12 * raised)
            for row in holder.get("costs", {}).values():
                tiers = row.get("tiers") or [{"from": 0, "price": row.get("unit_price", 0)}]
                for t in months(row):
                    growth = grow(row.get("growth", 0), t - row.get("first_month", 1))
                    self.add(row["category"], t, graduated(row.get("quantity", 0) * growth, tiers))
                    self.add(row["category"], t, row.get("share_of_bill", 0) * self.bills[t])
                if 0 <= row.get("month", 0) <= self.horizon:
                    self.add(row["category"], row.get("month", 0), row.get("once", 0))
                    self.once += row.get("once", 0)

    def fiscal_year(self, t):
        year, month = map(int, self.finance["start"].split("-"))
        years, month = divmod(month - 1 + max(1, t) - 1, 12)
        first = self.finance.get("fiscal_year_start", 1)
        return str(year + years + (first > 1 and month + 1 >= first))

    def payback(self):
        saved, since, left_out = 0, None, ("residual", "overhang", "financing")
        for t in range(self.horizon + 1):
            saved += self.baseline.column(t, left_out) - self.column(t, left_out)
            if saved < -HALF_CENT:
                since = None
            elif since is None:
                since = t
        return None if self.baseline is self else since

    def yearly_books(self):
        years = defaultdict(lambda: defaultdict(float))
        for t in range(self.horizon + 1):
            year, interest = years[self.fiscal_year(t)], self.amounts["interest"][t]
            lost = self.book_fall[t] + self.amounts["resale"][t]
            flows = {
                "opex": self.expense(t) - lost - interest,
                "depreciation": lost,
                "interest": interest,
            }
            for name, amount in flows.items():
                year[name] += amount + self.books[name][t]
            year |= {name: self.books[name][t] for name in ("assets", "prepaid", "debt")}
        return dict(years)

    def summary(self):
        monthly = [self.column(t) for t in range(self.horizon + 1)]
        years = defaultdict(lambda: {"cash": 0.0, "expense": 0.0})
        for t in range(self.horizon + 1):
            years[self.fiscal_year(t)]["cash"] += self.column(t, NOT_CASH)
            years[self.fiscal_year(t)]["expense"] += self.expense(t)
        one_time = float(self.once + sum(sum(self.amounts[name]) for name in ONE_TIME))
        failed = any(gate["status"] == "fail" for gate in self.option.get("gates", {}).values())
        return {
            "total": sum(monthly),
            "present_cost": sum(amount * self.discount(t) for t, amount in enumerate(monthly)),
            "one_time": one_time,
            "recurring": sum(monthly) - one_time,
            "owed_after_horizon": float(self.owed),
            "eligible": not failed and not self.short_months,
            "first_short_month": min(self.short_months, default=None),
            "categories": {
                name: sum(row) for name, row in self.amounts.items() if abs(sum(row)) >= HALF_CENT
            },
            "monthly": monthly,
            "fiscal_years": dict(years),
            "books": self.yearly_books(),
            "payback_month": self.payback(),
        }


def reference_report(scenario):
    baseline = Ledger(scenario, scenario["options"][scenario["baseline"]])
    options = {
        key: (
            baseline if option is baseline.option else Ledger(scenario, option, baseline)
        ).summary()
        for key, option in scenario["options"].items()
    }
    costs = {key: option["present_cost"] for key, option in options.items() if option["eligible"]}
    tied = [key for key, cost in costs.items() if cost <= min(costs.values()) + HALF_CENT]
    recommended = scenario["baseline"] if scenario["baseline"] in tied else next(iter(tied), None)
    return {"recommended": recommended, "options": options}
