import openpyxl
from docx import Document
from pptx import Presentation
from PySide6.QtWidgets import QApplication, QMenu

from tests.gui.tour import settle

PILOT = "options.move.gates.pilot"


def test_a_failed_gate_rules_out_the_cheaper_option(user):
    user.opens("migration")
    assert "Subject to 9 open conditions" in user.sees()
    user.chooses(f"{PILOT}.status", "Failed")
    user.types(f"{PILOT}.owner", "Platform team")
    user.types(f"{PILOT}.date", "2027-02-01")
    user.types(f"{PILOT}.evidence", "Loss diverged")
    assert user.value(PILOT).to_data() == {
        "name": "Pilot on real work",
        "status": "fail",
        "owner": "Platform team",
        "date": "2027-02-01",
        "evidence": "Loss diverged",
    }
    assert user.document.results.recommended.id == "stay"
    assert "“move” would save $1.27M more, but fails a condition" in user.sees()
    assert "saving given up is $1.27M" in user.field("record.rejections.move").title


def test_a_gate_of_ones_own_is_added(user):
    user.opens("rental")
    user.document.reveal.emit("options.stay.gates")
    user.clicks("Add a condition of your own")
    user.types("options.stay.gates.our_own_condition.name", "Legal review")
    assert "Subject to 1 open condition: Legal review" in user.sees()


def test_a_decision_against_the_recommendation_is_approved_only_with_a_reason(user):
    user.opens("migration")
    user.chooses("record.decision", "stay")
    user.chooses("record.status", "Approved")
    assert user.value("record.status") == "draft"
    assert "Give the reason first" in user.sees()
    user.types_over(user.field("record.reasons").editor, "No engineers are free")
    user.clicks("Add an approver")
    user.types("record.approvers.approver.signed", "2027-01-05")
    user.chooses("record.status", "Approved")
    assert user.value("record.reasons") == "No engineers are free"
    assert [version.approved for version in user.value("versions").values()] == [True]


def test_an_empty_scenario_cannot_be_approved(user):
    user.window.files.new()
    user.chooses("record.status", "Approved")
    assert "no answer to approve" in user.sees()
    assert (user.value("record.status"), user.value("versions")) == ("draft", {})


def test_unequal_tests_are_flagged_as_they_are_entered(user):
    user.opens("migration")
    for test, chip, precision in (("chat_on_h100", "h100", "FP8"), ("chat_on_v6e", "v6e", "BF16")):
        user.document.reveal.emit("tests")
        user.form.folds[f"workloads.chat.speed.{chip}"].set_open(True)
        user.clicks("Add a test record")
        user.types(f"tests.{test}.precision", precision)
    assert "differ in precision (“FP8” against “BF16”)" in user.sees()


def test_answers_about_the_software_give_a_porting_risk(user):
    user.clicks("Renew the GPUs, or move to TPU?")
    user.chooses("profile.framework", "PyTorch")
    user.field("profile.cuda_extensions").editor.click()
    assert "Move to TPU7x: high" in user.sees()
    assert "favour GPU" in user.sees()


def test_questions_are_copied(user):
    user.opens("migration")
    page = user.goes_to("Decision")
    page.tabs.setCurrentWidget(page.views["Questions to ask"])
    settle(page)
    user.clicks("Copy for an email")
    assert QApplication.clipboard().text().startswith("1. Engineering: How fast does “chat”")
    whom = page.views["Questions to ask"].whom
    user.picks(whom, whom.itemText(1))
    user.clicks("Copy for an email")
    assert QApplication.clipboard().text().startswith("1. Does every operation")


def test_the_memo_and_a_suppliers_copy_are_exported(user, tmp_path):
    user.clicks("Renew the GPUs, or move to TPU?")
    user.will_choose_file(tmp_path / "memo", tmp_path / "copy")
    user.presses("Ctrl+M")
    assert (tmp_path / "memo.pdf").read_bytes().startswith(b"%PDF")
    menu = QMenu()
    user.window.exports.list_suppliers(menu)
    assert [action.text() for action in menu.actions()] == ["AWS", "Google Cloud"]
    menu.actions()[0].trigger()
    assert "Scenario" not in openpyxl.load_workbook(tmp_path / "copy.xlsx").sheetnames


def test_the_word_memo_and_the_slides_are_exported(user, tmp_path):
    user.clicks("Renew the GPUs, or move to TPU?")
    Presentation().save(tmp_path / "ours.pptx")
    user.will_choose_file(*(tmp_path / name for name in ("memo", "plain", "ours.pptx", "own")))
    for name in ("the memo to Word", "slides", "slides on your template"):
        user.window.commands[f"Export {name}"].trigger()
    assert Document(tmp_path / "memo.docx").paragraphs[0].text == "Renew the GPUs, or move to TPU?"
    # The plain slides are 16:9, and the template is 4:3.
    widths = [Presentation(tmp_path / f"{name}.pptx").slide_width.pt for name in ("plain", "own")]
    assert widths == [960, 720]


def test_a_speeds_summary_says_who_stands_behind_it(user):
    key = "workloads.chat.speed.v6e"
    user.opens("migration", {f'sources."{key}"': {"source": "Sales deck", "owner": "Priya"}})
    user.document.reveal.emit("tests")
    assert "no test record; owner: Priya; from Sales deck" in user.sees()
    user.form.folds[key].set_open(True)
    user.clicks("Add a test record")
    user.types("tests.chat_on_v6e.run_by", "Platform team")
    assert "measured; tested by Platform team; owner: Priya" in user.sees()


def test_questions_that_cannot_move_the_answer_are_folded(user):
    key = "workloads.chat.speed.v6e"
    # At $5 the move loses, so its seven gates decide nothing. At 4,000 tokens a second it wins.
    doubt = {
        f'sources."{key}"': {"confirmed": False},
        f'ranges."{key}"': {"low": 1000, "high": 4000},
    }
    user.opens("migration", {"offers.tpu.on_demand": 5, **doubt})
    page = user.goes_to("Decision")
    tab = page.views["Questions to ask"]
    page.tabs.setCurrentWidget(tab)
    settle(page)
    user.picks(tab.whom, "Engineering (1, and 7 more)")
    assert (tab.list.count(), tab.rest.text()) == (1, "Show the other 7")
    tab.rest.click()
    assert tab.list.count() == 8
    assert "1,600" in tab.list.item(0).text()
