import threading

import pytest

from tcogui.common.errors import InputError
from tcogui.gui.jobs import Job

PRICE = "offers.tpu.on_demand"


def ranged(low, high):
    return {f'ranges."{PRICE}"': {"low": low, "high": high, "distribution": "uniform"}}


def simulated(user, qtbot):
    qtbot.waitUntil(lambda: user.document.simulator.simulation is not None, timeout=30_000)
    return user.sees()


def test_the_sentence_follows_the_simulation(user, qtbot):
    # The move ties at 2 + 1,269,600 / (3,040 × 730) = $2.572, which is 57% of the way from 2 to 3.
    user.opens("migration", ranged(2, 3))
    assert "too close to call" in simulated(user, qtbot)
    chance = user.document.simulator.simulation.options["move"].chance_cheapest
    assert chance == pytest.approx(0.572, abs=0.025)
    user.types_in_cell("gpu", "on_demand", "9")
    assert "It is cheapest in 100% of outcomes" in simulated(user, qtbot)


def test_the_page_opens_on_the_sentence_the_switching_values_and_one_chart(user, qtbot):
    user.opens("migration", ranged(1.9, 2.6))
    page = user.goes_to("Risk")
    assert "of outcomes" in simulated(user, qtbot)
    qtbot.waitUntil(lambda: page.switching.ready, timeout=30_000)
    assert page.spread.chart.isVisible()
    assert "In the simulation's middle case, “move” costs" in user.sees()
    assert page.switching.content.isVisible()


def test_a_simulation_is_cancelled_and_run_again_with_another_seed(user, qtbot):
    user.opens("migration", ranged(2, 3))
    page = user.goes_to("Risk")
    view = page.views["How likely"]
    page.tabs.setCurrentWidget(view)
    user.picks(view.draws, "1,000,000 outcomes")
    user.clicks("Cancel", view)
    assert not user.document.simulator.job.running
    assert "Cancelled" in user.sees(view)
    view.seed.setValue(7)
    user.picks(view.draws, "1,000 outcomes")
    simulated(user, qtbot)
    simulation = user.document.simulator.simulation
    assert (simulation.draws, simulation.seed) == (1000, 7)
    assert view.table.isVisible()


def test_without_ranges_it_says_how_to_give_one(user):
    user.opens("migration")
    user.goes_to("Risk")
    assert "No input has a range yet" in user.sees()


def test_an_empty_scenario_has_no_winner(user):
    user.window.files.new()
    page = user.goes_to("Risk")
    assert page.needs.isVisible() and not page.tabs.isVisible()


def test_the_worth_of_a_pilot_is_shown(user, qtbot):
    user.opens("migration", ranged(2, 3))
    page = user.goes_to("Risk")
    view = page.views["Worth finding out"]
    page.tabs.setCurrentWidget(view)
    qtbot.waitUntil(lambda: view.ready, timeout=30_000)
    assert "Find out first: tpu › On-demand price" in user.sees(view)


def test_a_newer_job_supersedes_an_older_one(user, qtbot):
    job, seen, started = Job(user.window), [], threading.Event()

    def endless(progress):
        started.set()
        while True:
            progress(0.5)

    job.finished.connect(seen.append)
    job.start(endless)
    qtbot.waitUntil(started.is_set)
    job.start(lambda progress: "newer")
    qtbot.waitUntil(lambda: bool(seen))
    assert seen == ["newer"]


def test_bad_input_in_a_job_comes_back_as_a_message(user, qtbot):
    def refuse(progress):
        raise InputError("Too many.")

    job = Job(user.window)
    with qtbot.waitSignal(job.refused) as refusal:
        job.start(refuse)
    assert refusal.args == ["Too many."]


def test_the_decision_page_does_not_pass_a_close_call_off_as_a_recommendation(user, qtbot):
    user.opens("migration", ranged(2, 3))
    user.goes_to("Decision")
    assert "“move”, which leads but is no clear winner" in simulated(user, qtbot)
    user.document.edit(ranged(2, 2.1), "Narrow the range")
    assert "“move”, as recommended" in simulated(user, qtbot)


@pytest.mark.parametrize(("high", "form"), [(2.2, "It is cheapest in"), (3, "too close to call")])
def test_the_headline_keeps_its_form_until_the_simulation_is_back(user, qtbot, high, form):
    user.opens("migration", ranged(2, high))
    page = user.goes_to("Risk")
    simulated(user, qtbot)
    qtbot.waitUntil(lambda: user.document.simulator.grounds is not None, timeout=30_000)
    before, top = page.sentence.text(), page.tabs.y()
    user.document.edit({"offers.gpu.on_demand": 4.01}, "A price")
    assert user.document.simulator.simulation is None
    assert form in page.sentence.text() and len(page.sentence.text()) == len(before)
    # The old chance is never passed off as the new one.
    assert "–––%" in page.sentence.text() or "color" in page.sentence.styleSheet()
    assert "rests 100% on" in user.sees()
    simulated(user, qtbot)
    assert form in page.sentence.text() and page.tabs.y() == top
    assert "–%" not in page.sentence.text() and not page.sentence.styleSheet()
