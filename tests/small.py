"""A small scenario with nothing to refuse or warn of, for tests to spoil."""

import tcogui
from tcogui.scenario.validation import from_data

MOVE, MIGRATION = "options.move.moves.chat", "options.move.migration"
PRICES = {"on_demand": 4, "spot": 2, "commit_1y": 3, "node_chips": 8}
SECURED = {"capacity_terms": "Guaranteed"}


def small_data():
    return {
        "format": 1,
        "baseline": "stay",
        "finance": {"start": "2027-01", "horizon_months": 24},
        "offers": {
            "gpu": {"accelerator": "h100", **PRICES, **SECURED},
            "tpu": {"accelerator": "v6e", **PRICES, **SECURED},
            "api": {"token_price": 0.5},
        },
        "workloads": {
            "chat": {
                "kind": "inference",
                "runs_on": "gpu",
                "million_tokens": 420_480,
                "speed": {"h100": 2000, "v6e": 1600},
            }
        },
        "options": {
            "stay": {},
            "move": {
                "moves": {"chat": {"to": "tpu", "go_live": 7}},
                "migration": {"tasks": {"port": {"fees": 1000}}},
            },
        },
    }


def small(changes=None):
    return tcogui.with_values(from_data(small_data()), changes or {})


def contract(**more):
    return {"offer": "gpu", "chips": 80, "months": 24, "rate": 3, **more}


def purchase(**more):
    return {"offer": "gpu", "chips": 80, "life_months": 36, "price": 30_000, **more}


def training(**more):
    return {"kind": "training", "runs_on": "gpu", "billion_tokens": 9, "speed": {"h100": 9}, **more}
