from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tcogui.text.dates import find_date, is_day_first, read_day, read_moment, read_year_month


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


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.dates(date(2000, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%d %b %Y", "%B %d, %Y", "%d.%m.%Y", "%d.%m.%y"]),
)
def test_a_field_a_quote_and_a_log_agree(day, form):
    text = day.strftime(form)
    assert read_day(text) == day.isoformat()
    found = find_date(f"H20 offer, valid until {text}.")
    assert found.ordered(is_day_first([found])).as_day() == day
    noon = datetime(day.year, day.month, day.day, 12, tzinfo=UTC).timestamp()
    assert read_moment(f"{text} 2:00 PM +02:00", day_first=True) == noon


@pytest.mark.parametrize("text", ["Jul 2027", "July 27", "jul'27", "2027-07", "7/2027"])
def test_a_month_is_read_however_it_is_written(text):
    assert read_year_month(text) == (2027, 7)


@pytest.mark.parametrize("text", ["03/04/2027", "2027", "13/2027", "Ju 2027", "Junk 2027"])
def test_a_month_is_never_guessed(text):
    with pytest.raises(ValueError, match="not a month"):
        read_year_month(text)
