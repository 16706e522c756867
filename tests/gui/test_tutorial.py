import tcogui
from tests.gui import tutorial
from tests.gui.tour import settle


def test_the_tutorial_leads_to_the_pack_and_what_it_says_is_on_screen(user, tmp_path):
    seen = {}

    def look(name, widget):
        settle(user.window)
        seen[name] = user.sees(widget)

    tutorial.follow(user, tmp_path, look)
    questions = [line for line in seen["tutorial-find-out"].splitlines() if line.endswith("?")]
    assert all(question.startswith("How fast") for question in questions[:2])
    assert "The winner changes" in seen["tutorial-what-if"]
    assert "“Growth stops”" in seen["tutorial-what-if"]
    assert "NordCompute cut its price by 8%" in seen["tutorial-rounds"]
    assert "Other inputs" not in seen["tutorial-rounds"]
    assert all((tmp_path / name).stat().st_size for name in tutorial.PACK.values())
    saved = tcogui.load(tmp_path / "plan.tco")
    assert (saved.finance.start, len(saved.options)) == ("2027-01", 5)
    assert [len(each.bids) for each in saved.sourcing.rounds.values()] == [5, 1]
