"""Valid scenarios from a seed, reaching for every input and its edges."""

import random

ACCELERATORS = ("h100", "v6e", "trn2")
SIZES = ("chip_hours", "million_tokens", "billion_tokens")
BANDS = ([1.0], [0.5, 0.5], [0.05, 0.25, 0.4, 0.3], [0.1, 0.2, 0.7])


def generated(seed):
    """The data of a scenario that the engine must accept. Two in three have deal terms."""
    generator = _Generator(seed)
    data = generator.scenario()
    return generator.with_deal_terms(data) if seed % 3 else data


class _Generator(random.Random):
    def some(self, chance=0.5, /, **values):
        """Leaves keys out at random, so that defaults are tested too."""
        return {key: value for key, value in values.items() if self.random() < chance}

    def rows(self, most, make):
        return {f"r{index}": make() for index in range(self.randint(0, most))}

    def amount(self, most):
        return self.choice([0, most / 2, *(round(self.uniform(0, most), 3) for _ in range(6))])

    def share(self):
        return self.choice([0, 1, 0.5, round(self.random(), 3), round(self.random(), 3)])

    def yearly(self):
        return self.choice([0, -0.3, 0.4, round(self.uniform(-0.6, 0.8), 3)])

    def month(self, first=1):
        edges = [first, max(first, self.horizon), max(first, self.horizon + 1)]
        inside = [self.randint(first, max(first, self.horizon + 3)) for _ in range(5)]
        return self.choice(edges + inside)

    def period(self):
        first = self.choice([1, 1, self.month()])
        return self.some(0.4, first_month=first, last_month=self.month(first))

    def scenario(self):
        self.horizon = self.choice([1, 2, 7, 12, 13, 24, 30])
        self.bands = list(self.choice(BANDS))
        self.offers = {f"o{index}": self.offer() for index in range(self.randint(2, 3))}
        self.workloads = {f"w{index}": self.workload() for index in range(self.randint(0, 3))}
        self.owned = self.rows(2, lambda: self.purchase(-30))
        options = {f"p{index}": self.option() for index in range(self.randint(1, 3))}
        service = {"token_price": self.amount(2), **self.some(drift=self.yearly(), currency="GBP")}
        return {
            "format": 1,
            "title": "Generated",
            "baseline": self.choice(list(options)),
            "bands": self.bands,
            "finance": self.finance(),
            "offers": {**self.offers, "api": service},
            "workloads": self.workloads,
            "contracts": self.rows(2, lambda: self.contract(-20)),
            "purchases": self.owned,
            "staff": self.rows(1, self.person),
            "costs": self.rows(1, self.cost),
            "options": options,
        }

    def finance(self):
        return {
            "start": f"2027-{self.randint(1, 12):02}",
            "horizon_months": self.horizon,
            "currency": "EUR",
            "fx": {"USD": 0.9, "GBP": 1.17},
        } | self.some(
            discount_rate=self.amount(0.2),
            fiscal_year_start=self.randint(1, 12),
            wage_growth=self.yearly(),
            tax_rate=self.amount(0.4),
            hours_per_month=self.choice([720, 730.5]),
            use_after_horizon=self.share(),
            used_hardware_value=self.share(),
        )

    def offer(self):
        prices = self.some(0.85, on_demand=self.amount(8))
        prices |= self.some(spot=self.amount(3), purchase=self.amount(40_000))
        prices |= self.some(commit_1y=self.amount(5), commit_3y=self.amount(4))
        return {"accelerator": self.choice(ACCELERATORS), **prices} | self.some(
            currency=self.choice(["USD", "EUR", "GBP"]),
            node_chips=self.choice([1, 4, 8, 72]),
            drift=self.yearly(),
            spot_loss=self.amount(0.6),
            goodput=self.choice([1, 0.8, 0.37]),
        )

    def places(self, kind):
        return [*self.offers, "api"] if kind == "inference" else list(self.offers)

    def workload(self):
        kind = self.choice(["usage", "inference", "inference", "training", "fine_tuning"])
        if kind == "usage":
            size, speeds = {"chip_hours": self.amount(730 * 128)}, [1, 0.5, 2.2]
        elif kind == "inference":
            size, speeds = {"million_tokens": self.amount(840_960)}, [2000, 1600, 3333]
        else:
            duration = self.randint(1, 4)
            size, speeds = {"billion_tokens": self.amount(1000)}, [2500, 4100]
            size |= self.some(runs=self.randint(1, 3), duration_months=duration)
            size |= self.some(0.7, every_months=duration + self.randint(0, 5))
        shape = [self.choice([0, 0.5, 1, 2.4]) for _ in self.bands]
        shape[self.randrange(len(shape))] = 1.5
        return {
            "kind": kind,
            "runs_on": self.choice(self.places(kind)),
            "speed": {name: self.choice(speeds) for name in ACCELERATORS},
            **size,
            **self.period(),
        } | self.some(
            growth=self.yearly(),
            experiments=self.share(),
            shape=shape,
            target_utilisation=self.choice([1, 0.8, 0.45]),
            min_chips=self.some(**{name: self.choice([0, 8, 100]) for name in ACCELERATORS}),
            autoscale=self.random() < 0.5,
            deferrable=self.random() < 0.5,
        )

    def holding(self):
        return {"offer": self.choice(list(self.offers)), "chips": self.choice([0, 8, 13, 64, 200])}

    def contract(self, earliest):
        row = self.holding() | {"months": self.choice([1, 6, 12, 36, self.horizon])}
        plans = [plan for plan in ("commit_1y", "commit_3y") if plan in self.offers[row["offer"]]]
        row |= self.choice([{"rate": self.amount(5)}, *({"plan": plan} for plan in plans)])
        start = self.choice([self.month(earliest), max(0, earliest)])
        return row | self.some(0.7, start=start, prepaid=self.share())

    def purchase(self, earliest):
        row = self.holding() | {"life_months": self.choice([1, 12, 36, 60, self.horizon])}
        listed = "purchase" in self.offers[row["offer"]]
        row |= self.some(0.5 if listed else 1, price=self.amount(30_000))
        return row | self.some(
            0.7,
            in_service=self.choice([self.month(earliest), max(0, earliest)]),
            resale=self.share(),
            kw_per_chip=self.amount(2),
            idle_draw=self.share(),
            pue=1 + self.amount(0.6),
            power_price=self.amount(0.3),
            colo_price=self.amount(200),
            maintenance=self.amount(0.1),
        )

    def person(self):
        return {"fte": self.amount(3), "yearly_cost": self.amount(300_000), **self.period()}

    def cost(self):
        tiers = [{"from": start, "price": self.amount(100)} for start in (0, 10, 150)]
        price = self.choice(
            [{"unit_price": self.amount(90)}, {"tiers": tiers[: self.randint(1, 3)]}]
        )
        category = self.choice(["storage", "transfer", "support", "other"])
        return {"category": category, **price, **self.period()} | self.some(
            0.6,
            quantity=self.amount(300),
            growth=self.yearly(),
            share_of_bill=self.amount(0.1),
            once=self.amount(50_000),
            month=self.month(0),
        )

    def move(self, workload):
        others = [key for key in self.places(workload["kind"]) if key != workload["runs_on"]]
        return {"to": self.choice(others)} | self.some(
            0.6,
            share=self.share(),
            go_live=self.month(),
            ramp_months=self.randint(1, 6),
            parallel_months=self.randint(0, 4),
            parallel_share=self.share(),
        )

    def task(self):
        return self.some(
            0.8, person_months=self.amount(30), yearly_cost=self.amount(3e5), fees=self.amount(1e5)
        )

    def option(self):
        if self.random() < 0.15:
            return {}
        moves = self.some(0.6, **{key: self.move(row) for key, row in self.workloads.items()})
        latest = max((move.get("go_live", 1) for move in moves.values()), default=1)
        migration = self.some(
            0.6,
            tasks=self.rows(2, self.task),
            start=self.randint(1, latest),
            contingency=self.share(),
            slip_months=self.randint(0, 4),
            delay_months=self.amount(3),
            value_per_month=self.amount(1e5),
        )
        sales = {
            key: self.month(max(1, row.get("in_service", 1))) for key, row in self.owned.items()
        }
        credits = {
            key: {"offer": key, "amount": self.amount(2e6), **self.some(expires=self.month())}
            for key in [*self.offers, "api"]
        }
        return {"moves": moves} | self.some(
            0.65,
            migration=migration,
            contracts=self.rows(2, lambda: self.contract(1)),
            purchases=self.rows(2, lambda: self.purchase(1)),
            sell=self.some(**sales),
            spot={key: self.share() for key, offer in self.offers.items() if "spot" in offer},
            staff=self.rows(1, self.person),
            costs=self.rows(2, self.cost),
            credits=self.some(**credits),
            stranded_recovery=self.share(),
            gates=self.rows(1, lambda: {"status": self.choice(["pass", "fail", "open"])}),
        )

    def phases(self, make):
        count = self.choice([1, 2, 3, 5])
        return [{"months": self.choice([1, 2, 3, 6, 12]), **make()} for _ in range(count)]

    def exit_month(self, row):
        if "exit_fee" not in row and "exit_share" not in row:
            return None
        start = row.get("start", 1)
        return self.month(max(1, start, start + row.get("exit_after", 0) - 1))

    def promise(self, earliest):
        return {
            "provider": self.choice(["Cloud", " cloud ", "Other", "Nobody"]),
            "periods": self.phases(lambda: {"amount": self.amount(4e6)}),
        } | self.some(
            start=self.month(earliest),
            currency=self.choice(["USD", "GBP", "EUR"]),
            spent=self.amount(1e6),
            other_spend=self.amount(1e5),
            other_growth=self.yearly(),
            payable=self.share(),
        )

    def with_deal_terms(self, data):
        data["format"] = 3
        data["finance"] |= self.some(renewal_cap=True)
        for offer in data["offers"].values():
            path = self.phases(lambda: self.some(level=0.3 + self.share(), drift=self.yearly()))
            offer |= self.some(0.8, provider=self.choice(["Cloud", "CLOUD", "Other"]))
            offer |= self.some(0.4, path=path)
        data["offers"]["api"] |= {"input_token_price": self.amount(1)}
        data["offers"]["api"] |= self.some(cached_token_price=self.amount(0.2))
        discount = {"provider": "cloud", "share": self.amount(0.3), **self.some(off_agreed=True)}
        data |= self.some(0.4, discounts={"d": discount})
        for workload in data["workloads"].values():
            size = next(workload[key] for key in SIZES if key in workload) or 100
            path = self.phases(
                lambda size=size: self.some(amount=self.amount(2 * size), growth=self.yearly())
            )
            workload |= self.some(path=path, deviation=self.yearly())
            workload |= self.some(input_ratio=self.amount(12), cached_share=self.share())
        options = data["options"].values()
        for row in (
            row for owner in (data, *options) for row in owner.get("contracts", {}).values()
        ):
            row |= self.some(
                0.6,
                phases=self.phases(lambda: self.some(share=self.share(), level=self.amount(1.5))),
                prepaid_against=self.choice(["all", "first", "last"]),
                exit_fee=self.amount(1e5),
                exit_share=self.share(),
                exit_after=self.randint(0, 8),
            )
        data["spend_commitments"] = self.rows(2, lambda: self.promise(-15))
        for option in options:
            exits = {key: self.exit_month(row) for key, row in data["contracts"].items()}
            option["exits"] = self.some(**{key: month for key, month in exits.items() if month})
            for row in option.get("contracts", {}).values():
                if month := self.exit_month(row):
                    row |= self.some(exit_month=month)
            option["spend_commitments"] = self.rows(2, lambda: self.promise(1))
            credits = option.setdefault("credits", {})
            credits |= {f"{key}_more": dict(row) for key, row in self.some(**credits).items()}
            for row in credits.values():
                row |= self.some(
                    first_month=self.month(), share_of_bill=self.share(), currency="USD"
                )
        return self.with_books(data)

    def with_books(self, data):
        for owner in (data, *data["options"].values()):
            for row in owner.get("contracts", {}).values():
                lease = {"kind": self.choice(["finance", "operating"]), "rate": self.amount(0.3)}
                row |= self.some(lease=lease | self.some(share=self.share()))
            for row in owner.get("purchases", {}).values():
                down = self.share()
                terms = {"months": self.randint(1, row["life_months"]), "rate": self.amount(0.3)}
                terms |= self.some(down=down, buyout=self.share() * (1 - down), in_advance=True)
                row |= self.some(0.7, financing=terms, tax_upfront=self.share())
                if "financing" in row:
                    row |= self.some(0.3, handed_back=True)
        return data
