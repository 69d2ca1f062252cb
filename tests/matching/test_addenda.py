"""What a short addendum does to the deadlines and figures of a solicitation. The wordings are made up."""

from datetime import date, timedelta
from functools import cache, partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from documents.readers.blocks import Block, Kind
from matching import brief, deadlines
from matching.conformed import read_conformed
from matching.current import as_amended
from matching.inputs import Corrections, RfpFile, Solicitation
from solicitation.amendments.applying import Status
from solicitation.model.reader import shipped

CLOSING, QUESTIONS = "2027-03-05T14:00-05:00", "2027-02-12"
FIGURES = {"term_months": 24, "budget": 900_000, "page_limit": 30}


def file_of(name, title, paragraphs, first_id):
    blocks = [Block(Kind.HEADING, title), *(Block(Kind.PARAGRAPH, text, section=(title,)) for text in paragraphs)]
    ids = range(first_id, first_id + len(blocks))
    return RfpFile(name, Solicitation.read(name, ids, blocks, shipped()), {}, lambda: blocks)


@cache
def rfp():
    paragraphs = [
        "Questions are due by February 12, 2027.",
        "Proposals are due by March 5, 2027 at 2:00 PM Eastern Time.",
        "The initial term of the contract is 24 months.",
        "The budget for this contract shall not exceed $900,000.",
        "Proposals shall not exceed 30 pages.",
    ]
    return file_of("rfp.md", "Request for Proposals 27-014", paragraphs, first_id=1)


def amended(text):
    addendum = file_of("addendum-1.md", "Addendum 1", text.split("\n"), first_id=100)
    return as_amended([rfp(), addendum], [], partial(read_conformed, reader=shipped()))


def dates_after(text):
    """The closing, the deadline for questions, and whatever waits for a manager."""
    files = amended(text)
    closing, questions = deadlines.rows(files, Corrections())
    waiting = [rival["value"] for row in (closing, questions) for rival in row["rivals"]]
    waiting += [outcome.status for outcome in files[1].outcomes if outcome.status != Status.APPLIED]
    return closing["value"], questions["value"], waiting


def figures_after(text):
    facts = brief.stated_facts(amended(text))
    return {name: facts[name]["value"] for name in FIGURES}


@pytest.mark.parametrize(
    "text",
    [
        "The purpose of this amendment is to answer questions and extend the closing date to March 12, 2027.",
        "In response to questions, the closing date is extended to March 12, 2027.",
        "The closing date is extended to March 12, 2027 to allow for the site visit on March 1, 2027.",
        "The deadline for questions has passed, and the closing date is extended to March 12, 2027.",
        "The closing date and the bid opening are extended to March 12, 2027, all other terms remain unchanged.",
        "The due date for proposals in response to RFP 27-014, Permits, is hereby extended to March 12, 2027.",
        "RFP 27-014 is extended until March 12, 2027.",
        "Bidders may now submit their bids until March 12, 2027.",
        "March 12, 2027 is the new closing date.",
        "The date is changed from March 5, 2027 to March 12, 2027.",
        "The purpose of this amendment is to extend the proposal due date. Proposals are due March 12, 2027.",
        "The closing date of March 5, 2027 is extended by one week.",
        "The closing date is extended by five (5) working days.",
        "This addendum extends the closing date by seven (7) calendar days.",
        "The closing date is extended one week.",
        "La date limite de remise des offres est reportée d'une semaine.",
    ],
)
def test_the_closing_moves_and_nothing_else(text):
    assert dates_after(text) == ("2027-03-12T14:00-05:00", QUESTIONS, [])


@given(
    st.sampled_from([("extended", 1), ("pushed back", 1), ("postponed", 1), ("brought forward", -1), ("moved up", -1)]),
    st.integers(2, 20),
    st.sampled_from([("days", 1), ("calendar days", 1), ("weeks", 7)]),
)
def test_a_delay_is_counted_in_its_direction(verb, count, unit):
    closing, _, _ = dates_after(f"The closing date is {verb[0]} by {count} {unit[0]}.")
    assert closing[:16] == f"{date(2027, 3, 5) + timedelta(days=verb[1] * count * unit[1])}T14:00"


@pytest.mark.parametrize(
    ("text", "closing"),
    [
        ("The closing time is changed from 2:00 PM to 11:00 AM. The date is unchanged.", "2027-03-05T11:00-05:00"),
        ("The closing time on March 5, 2027 is changed from 2:00 PM to 4:00 PM.", "2027-03-05T16:00-05:00"),
        ("Proposals are now due at 10:00 AM Pacific Time instead of 2:00 PM.", "2027-03-05T10:00-08:00"),
        ("The closing time is changed to noon. The closing date is now March 19, 2027.", "2027-03-19T12:00-04:00"),
    ],
)
def test_a_new_time_of_day(text, closing):
    assert dates_after(text) == (closing, QUESTIONS, [])


@pytest.mark.parametrize(
    "text",
    [
        "The deadline for questions and the closing date are extended by one week.",
        "Questions are now due February 19, 2027, and the closing date is extended by one week.",
    ],
)
def test_one_sentence_moves_both_deadlines(text):
    assert dates_after(text) == ("2027-03-12T14:00-05:00", "2027-02-19", [])


@pytest.mark.parametrize(
    "text",
    [
        "Proposals must now be firm for 60 days.",
        "Offers shall now remain open for acceptance for 90 days.",
        "Bidders must offer advanced training for five days.",
        "Proposals must now include audited accounts as of December 31, 2026.",
        "The closing date will not be extended to March 12, 2027.",
        "The closing date is unchanged, but the site visit is moved to February 15, 2027.",
        "If the closing date is extended, an addendum will be issued.",
        "The hour and date specified for receipt of Offers is extended, is not extended.",
        "The response time for critical incidents is changed to four hours.",
        "Q7: Will the City extend the proposal deadline to March 19, 2027? A7: No.",
        "Bidder's query: Kindly extend the bid due date by 15 days. Reply: The tender's conditions shall prevail.",
    ],
)
def test_these_leave_the_deadlines_alone(text):
    assert dates_after(text) == (CLOSING, QUESTIONS, [])


@pytest.mark.parametrize(
    "text",
    [
        "The new system is due on June 1, 2027.",
        "The deadline for the migration plan is extended to June 1, 2027.",
        "The invoice due date is changed to June 1, 2027.",
        "The current contract is extended to June 30, 2027 to allow for the evaluation of proposals.",
        "The Transition Plan is now due April 30, 2027 instead of April 16, 2027.",
        "The deadline to register for the webinar has been extended to 8 February 2027.",
    ],
)
def test_the_date_of_something_else_overrules_no_deadline(text):
    assert dates_after(text)[:2] == (CLOSING, QUESTIONS)


@pytest.mark.parametrize(
    ("text", "waiting"),
    [
        ("The closing date is postponed to a date to be announced.", Status.UNCLEAR),
        ("The closing date is extended by one month.", Status.UNCLEAR),
        ("Bid due date: TBD (previously March 5, 2027)", Status.UNCLEAR),
        ("The Department will take applications through March 12, 2027 at 5:00 p.m.", "2027-03-12T17:00-05:00"),
    ],
)
def test_a_move_that_is_not_plain_waits_for_a_manager(text, waiting):
    assert dates_after(text) == (CLOSING, QUESTIONS, [waiting])


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("Contract duration: 30 months (previously 24 months)", {"term_months": 30}),
        ("La durée initiale du marché est portée de vingt-quatre à quarante-huit mois.", {"term_months": 48}),
        ("The project budget has been increased from $900,000 to $1,150,000.", {"budget": 1_150_000}),
        ("The page limit for proposals is increased from 30 to 40 pages, excluding resumes.", {"page_limit": 40}),
        ("Proposals shall now not exceed sixteen pages.", {"page_limit": 16}),
        ("Q6. We request that the page limit be increased to 40 pages. A6. The request is denied.", {}),
        ("The incumbent's contract was awarded for a term of 60 months and had a total value of $2.1 million.", {}),
        ("The transition-in period at the start of the contract is reduced to two months.", {}),
        ("Attach one writing sample of up to 15 pages.", {}),
    ],
)
def test_only_a_figure_of_this_deal_overrules_the_brief(text, changed):
    assert figures_after(text) == FIGURES | changed


def test_another_event_gets_its_new_day():
    files = amended("The mandatory pre-bid site visit is rescheduled from February 3 to February 9, 2027 at 10:00 a.m.")
    assert brief.stated_dates(files, {})["meeting"]["value"] == "2027-02-09T10:00"


def test_a_new_deadline_is_not_how_to_submit():
    files = amended("L'heure limite de dépôt des plis est portée à 16 h 30, la date restant inchangée.")
    assert brief.stated_facts(files)["submission"] is None


def test_a_difference_is_not_the_new_figure():
    assert figures_after("The Authority has shortened the initial term by six months.")["term_months"] != 6
