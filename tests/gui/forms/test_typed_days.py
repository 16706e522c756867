import pytest

from tcogui.gui.forms.days import read_day
from tcogui.gui.forms.details import DetailsDialog
from tcogui.gui.forms.fields import field_for


@pytest.mark.parametrize(
    "text",
    [
        *("30 Nov 2027", "30 November 2027", "30th of november, 2027", "Nov 30, 2027", "30-Nov-27"),
        *("30. Nov. 2027", "30/11/2027", "11/30/2027", "30.11.27", "2027-11-30", "2027/11/30"),
    ],
)
def test_a_day_is_read_however_it_is_written(text):
    assert read_day(text) == "2027-11-30"


def test_the_order_does_not_matter_where_day_and_month_are_the_same():
    assert read_day("4/4/2027") == "2027-04-04"


@pytest.mark.parametrize(
    ("text", "stored"), [("Sept 2027", "2027-09"), ("9/2027", "2027-09"), ("2027", "2027")]
)
def test_a_source_may_know_only_its_month_or_year(text, stored):
    assert read_day(text, exact=False) == stored


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2027", "could be 3 April 2027 or 4 March 2027"),
        ("31 Nov 2027", "not in the calendar"),
        ("0 Nov 2027", "not in the calendar"),
        ("13/14/2027", "not in the calendar"),
        ("Nov 2027", "names no day"),
        ("30 Nov", "not a date"),
        ("30 Now 2027", "not a date"),
        ("1 or 30 Nov 2027", "not a date"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_day(text)


def test_fields_cells_and_sources_take_a_date_in_words(user):
    user.opens("migration")
    user.types_in_cell("gpu", "expires", "Nov 30, 2027")
    assert user.value("offers.gpu.expires") == "2027-11-30"

    field = field_for(user.document, "offers.gpu.expires")
    user.types_over(field.editor, "1 Dec 2027")
    field.commit()
    assert user.value("offers.gpu.expires") == "2027-12-01"

    dialog = DetailsDialog(user.document, "offers.tpu.on_demand", user.window)
    dialog.editors["date"].setText("Nov 2026")
    dialog.accept()
    assert user.document.scenario.sources["offers.tpu.on_demand"].date == "2026-11"
