"""A number in words is read whole, wherever a figure may stand."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solicitation.numerals import NUMBER, number
from solicitation.quantities import page_counts, periods
from solicitation.years import min_years

SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def spelled(count, hyphen, conjunction):
    small, tens = ["", *SMALL.split()], ["", "", *TENS.split()]
    hundreds, rest = divmod(count, 100)
    last = small[rest] if rest < 20 else hyphen.join(filter(None, [tens[rest // 10], small[rest % 10]]))
    return conjunction.join(filter(None, [f"{small[hundreds]} hundred" if hundreds else "", last]))


@given(st.integers(1, 999), st.sampled_from("- "), st.sampled_from([" ", " and "]))
def test_any_page_limit_in_words_is_read_whole(count, hyphen, conjunction):
    limit = f"proposals shall not exceed {spelled(count, hyphen, conjunction)} pages."
    assert [pages.value for pages in page_counts(limit)] == [count]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("dix-huit", 18),
        ("dix huit", 18),
        ("vingt et un", 21),
        ("soixante-dix-huit", 78),
        ("quatre-vingts", 80),
        ("quatre vingt dix", 90),
        ("cent", 100),
        ("cent quatre-vingts", 180),
        ("deux cent dix", 210),
    ],
)
def test_french_numbers(written, value):
    assert number(re.search(NUMBER, written)[0]) == value


@pytest.mark.parametrize(
    ("asked", "years"),
    [
        ("twenty-five years", 25),
        ("thirty-six (36) months", 3),
        ("36 (thirty-six) months", 3),
        ("seventy-two (72) months", 6),
        ("one hundred and twenty (120) months", 10),
        ("five-ten years", 5),
    ],
)
def test_years_of_experience(asked, years):
    assert min_years(f"the architect must have {asked} of experience.") == years


@pytest.mark.parametrize(
    ("term", "months"),
    [("dix-huit mois", 18), ("ninety days", 3), ("one hundred eighty days", 6), ("four one-year options", 12)],
)
def test_periods(term, months):
    assert [period.value for period in periods(term)] == [months]


def test_per_cent_is_no_hundred():
    assert not list(page_counts("use recycled paper for ninety-five per cent of the pages"))
