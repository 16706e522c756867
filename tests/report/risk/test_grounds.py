import pytest

from tcogui.analysis.decision.reliance import Basis
from tcogui.gui.files.examples import examples
from tcogui.model.results import evaluate
from tcogui.report.risk.grounds import grounds_of
from tests.small import contract, small

GPU, TPU, FEES = (
    "offers.gpu.on_demand",
    "offers.tpu.on_demand",
    "options.move.migration.tasks.port.fees",
)
HOURS = 730 * 18


def grounds(bases, changes=None):
    """80 GPUs at $4 or 104 TPUs at $2, for 18 months: the move leads by $1,470,680."""
    sources = {f'sources."{key}"': {"basis": basis} for key, basis in bases.items()}
    return grounds_of(evaluate(small({TPU: 2} | sources | (changes or {}))))


def firm(**changed):
    results = evaluate(small())
    return dict.fromkeys(results.model.program.variables, "measured") | changed


def test_figures_are_weighed_by_their_effect_and_not_counted():
    found = grounds(firm(**{GPU: "quoted", TPU: "published", FEES: "assumed"}))
    quoted, listed, assumed = (found.shares[b] for b in (Basis.QUOTED, Basis.LISTED, Basis.ASSUMED))
    assert quoted / listed == pytest.approx(80 * 4 / (104 * 2))
    assert assumed / listed == pytest.approx(1000 / (104 * 2 * HOURS))
    assert sum(found.shares.values()) == pytest.approx(1)
    assert (found.first_estimate, found.to_find_out) == (False, [])
    assert found.sentence.startswith("The answer rests") and "assumptions" not in found.sentence


def test_a_figure_with_no_stated_basis_is_said_to_be_so():
    assert grounds({}).sentence.endswith("rests 100% on figures with no stated basis.")


@pytest.mark.parametrize(
    ("basis", "high", "first_estimate"),
    # The move ties at $3.076.
    [("assumed", 3.1, True), ("assumed", 3, False), ("measured", 3.1, False)],
)
def test_it_is_a_first_estimate_while_an_assumption_could_reverse_it(basis, high, first_estimate):
    found = grounds(firm(**{TPU: basis}), {f'ranges."{TPU}"': {"low": 2, "high": high}})
    assert found.sentence.startswith("First estimate") == first_estimate
    assert [each.key for each in found.to_find_out] == [TPU] * (basis == "assumed")


def test_assumptions_can_reverse_it_together():
    # They take 104 × 0.8 and 80 × 1 from a lead of 112 an hour: 115 as independent errors.
    ranges = {f'ranges."{TPU}"': {"low": 2, "high": 2.8}, f'ranges."{GPU}"': {"low": 3, "high": 4}}
    found = grounds(firm(**{TPU: "assumed", GPU: "estimated"}), ranges)
    assert found.first_estimate
    assert [each.sentence for each in found.to_find_out] == [
        "What would a written quote give as the on-demand price of “tpu”? We use $2.00 a "
        "chip-hour. Its range of $2.00 to $2.80 moves the answer by $1.09M.",
        "What do we really pay for “gpu” on demand? We use $4.00 a chip-hour. Its range of $3.00 "
        "to $4.00 moves the answer by $1.05M.",
    ]


@pytest.mark.parametrize("scenario", examples(), ids=lambda scenario: scenario.title)
def test_an_example_has_a_few_plain_questions(scenario):
    asked = [each.question for each in grounds_of(evaluate(scenario)).to_find_out]
    assert 1 <= len(set(asked)) == len(asked) <= 5
    assert all(text.endswith("?") and "›" not in text for text in asked)


@pytest.mark.parametrize(
    ("chips", "said"),
    [
        # Each chip at $3 and not $4 saves $17,520: 700,800 of 769,880, and 1,261,440 of 1,330,520.
        (40, "Sized for the demand, “stay” would cost $701k less, or 91% of the saving."),
        (8, "Sized for the demand, “stay” would cost $1.26M less, or 95% of the saving."),
        (80, ""),
    ],
)
def test_a_baseline_that_commits_too_little_is_named(chips, said):
    assert grounds({}, {"options.stay.contracts.term": contract(chips=chips)}).poor_baseline == said
