"""Workers are real processes here, and give what the caller alone would."""

import subprocess
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import tcogui
from tcogui.analysis import cores, worker
from tcogui.analysis.cores import Team, pool
from tcogui.analysis.optimiser.best_deal import best_deal
from tcogui.analysis.sensitivity.horizons import winner_by_horizon
from tcogui.analysis.sensitivity.switching import switching_values
from tcogui.analysis.sensitivity.walk_away import walk_away_prices
from tcogui.analysis.sensitivity.winner_map import two_that_matter, winner_map
from tcogui.analysis.simulation.simulate import simulate
from tcogui.analysis.simulation.worth import worth_of_knowing
from tcogui.common.progress import Cancelled, unwatched
from tcogui.gui.files.examples import examples
from tcogui.model.results import evaluate
from tcogui.text import display


@pytest.fixture(autouse=True)
def eager_pool(monkeypatch):
    monkeypatch.setattr(pool, "size", 2)
    monkeypatch.setattr(pool, "shortest_job_s", 0)


@pytest.fixture(scope="module", autouse=True)
def stopped_afterwards():
    yield
    pool.stop_workers()


@pytest.fixture
def leave_it_to_workers(monkeypatch):
    """From the call on, the caller does only its first task. Gives the answers that come back."""

    def begin():
        answers, usual = [], cores._Batch.next_for_caller

        def next_for_caller(batch):
            if len(batch.waiting) == len(batch.tasks):
                return usual(batch)
            answers.append(batch.answers.get(timeout=120))
            return answers[-1]

        monkeypatch.setattr(cores._Batch, "next_for_caller", next_for_caller)
        return answers

    return begin


RANGES = [range(100_000 + n) for n in range(400)]
SUMS = [len(each) * (len(each) - 1) // 2 for each in RANGES]
ANALYSES = {
    "simulation": lambda results: asdict(simulate(results, 12_345, 5, chunk=777)),
    "worth": lambda results: worth_of_knowing(results, 1),
    "switching values": switching_values,
    "walk-away prices": walk_away_prices,
    "winner map": lambda results: winner_map(results, *two_that_matter(results)).costs,
    "horizons": winner_by_horizon,
    "best deal": lambda results: best_deal(results, "tpu", ["go_live"], "p90", draws=60),
}


@pytest.mark.parametrize("name", ANALYSES)
def test_workers_change_no_figure_and_no_word(name, monkeypatch, leave_it_to_workers):
    display.use_locale("de_DE")
    results = evaluate(examples()[0])
    with monkeypatch.context() as patch:
        patch.setattr(pool, "size", 0)
        pool.stop_workers()
        alone = ANALYSES[name](results)
    results.found.clear()
    answers = leave_it_to_workers()
    np.testing.assert_equal(ANALYSES[name](results), alone)
    assert answers and all(answer is not cores._NOT_DONE for _, answer in answers)


def test_an_error_is_raised_in_the_caller_as_itself(leave_it_to_workers):
    leave_it_to_workers()
    with pytest.raises(tcogui.InputError, match="does not exist"):
        Team(tcogui.load).map(
            [Path(__file__).parents[1] / "cases" / "buy.tco", "no.tco"], unwatched
        )


def test_workers_that_are_killed_cost_only_time():
    def kill_them(done):
        if 0.2 < done < 0.21:
            pool.stop_workers()

    assert Team(sum).map(RANGES, kill_them) == SUMS


@pytest.mark.parametrize("command", [["no-such-program"], [sys.executable, "-c", "print('hi')"]])
def test_workers_that_cannot_start_cost_only_time(monkeypatch, command):
    pool.stop_workers()
    monkeypatch.setattr(worker, "_command", lambda: command)
    assert Team(sum).map(RANGES, unwatched) == SUMS


def test_a_worker_starts_no_workers_of_its_own():
    helper = worker.Worker()
    try:
        helper.send_work(eval)
        its_pool = "__import__('tcogui.analysis.cores', fromlist=['pool']).pool"
        helper.run_task(f"setattr({its_pool}, 'size', 1) or {its_pool}.start_workers(1)")
        assert helper.run_task(f"len({its_pool}._drivers)") == 0
    finally:
        helper.stop()


def test_cancelling_leaves_workers_nothing_to_do():
    def cancel(done):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        simulate(evaluate(examples()[0]), 1_000_000, 1, progress=cancel)
    assert pool._batches == []


def test_a_launcher_s_worker_ends_quietly_with_its_parent_s_pipe():
    command = [sys.executable, "-m", "tcogui", "--worker"]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=120, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_a_very_large_model_is_not_copied_to_a_worker(monkeypatch):
    results, other = evaluate(examples()[0]), worker.Worker()
    monkeypatch.setattr(worker, "_MOST_CELLS", 100)
    try:
        with pytest.raises(MemoryError):
            other.send_work(partial(simulate, results))
    finally:
        other.stop()
    assert simulate(results, 2000, 1, chunk=100).draws == 2000
