"""A huge paragraph, table or bid takes no more work than its size needs."""

import sys
from unittest.mock import Mock, patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from documents.readers import Block, Kind
from solicitation import criteria, grades, role_qualities
from solicitation.amendments.changes import ReadVersion, find_changes
from solicitation.amendments.editions import read_edition
from solicitation.attachments import missing_attachments
from solicitation.demand import gather
from solicitation.document import RfpText
from solicitation.mentions.criteria import Candidate
from solicitation.model.mentions import Mention
from solicitation.model.reader import Rated
from solicitation.quantities import Quantity, amounts
from solicitation.read import read_asks
from solicitation.spans import Spans
from solicitation.text import overlaps
from solicitation.types import Asks, Excerpt, Reference, Tag, Term

STAFF = "The Contractor shall provide a Project Manager with 7 years of experience and a Data Analyst with a degree."
SPANS = st.tuples(st.integers(0, 30), st.integers(0, 8)).map(lambda span: (span[0], span[0] + span[1]))


def lines_run(work, size):
    lines = 0

    def count(frame, event, argument):
        nonlocal lines
        lines += event == "line"
        return count

    work(size)  # fills the caches
    before = sys.gettrace()
    sys.settrace(count)
    try:
        work(size)
    finally:
        sys.settrace(before)
    return lines


def paragraph(sentences):
    return Block(Kind.PARAGRAPH, " ".join(sentences))


def name(number):
    return "Q" + "".join(chr(ord("a") + int(digit)) for digit in f"{number:03}")


def amounts_in_one_paragraph(size):
    assert len(amounts("Pay $5 or 6 euros. " * size)) == 2 * size


def many_gates(size):
    conditions = [f"The bidder must be registered with {name(number)} to be eligible." for number in range(size)]
    assert len(read_asks([Block(Kind.PARAGRAPH, text, section=("Eligibility",)) for text in conditions]).gates) == size


def many_criteria(size):
    """No choice of them makes a whole, so all choices are tried."""
    candidates = [Candidate(name(number), Quantity(0, 1, 3, "points"), "one table") for number in range(size)]
    rated = [Rated(0.5, Mention(one, block, 0, 4, set(), set())) for block, one in enumerate(candidates)]
    assert len(criteria._members(rated)) == size


def many_factors_and_other_weights(size):
    factors = [Candidate(name(number), None, "factors", factor=str(number)) for number in range(size)]
    weights = [Candidate(f"Lot {name(number)}x", Quantity(0, 1, 3, "points"), number) for number in range(size)]
    rated = [Rated(0.5, Mention(one, block, 0, 4, set(), set())) for block, one in enumerate(factors + weights)]
    with patch.object(criteria, "MOST_WEIGHTS", 20):
        assert len(criteria.find_criteria(None, Mock(rate=lambda *_: {"criterion": rated}))) == size


def many_roles(size):
    rows = [(f"{name(number)} Analyst", "1") for number in range(size)]
    table = {"section": ("Key Personnel",), "columns": ("Role", "Number")}
    assert (
        len(read_asks([Block(Kind.TABLE_ROW, " | ".join(cells), cells=cells, **table) for cells in rows]).roles) == size
    )


def many_cells_in_one_row(size):
    cells = tuple(f"{name(number)} must be met." for number in range(size))
    rfp = RfpText([Block(Kind.TABLE_ROW, " | ".join(cells), cells=cells, columns=cells)])
    assert [rfp.column_at(0, start) for start, _ in rfp.cell_spans(0)] == list(cells)


def moves_in_one_paragraph(size):
    moves = ["The due date is extended to March 5, 2027."] * size
    assert len(read_edition("a.pdf", [paragraph(["Amendment 1"]), paragraph(moves)]).moves) == size


def many_files(size):
    asks = [Asks(references=[Reference(f"{name(number)} plan", "", 0)]) for number in range(size)]
    assert len(missing_attachments([("Price form.pdf", one) for one in asks])) == size


def topics_in_one_paragraph(size):
    starts = range(0, 30 * size, 30)
    muted = [Excerpt(0, start, start + 4, "Word") for start in starts]
    terms = [Term(0, start + 10, start + 15, "Munis") for start in starts]
    tag = Tag(0, topic=1, spans=tuple((start + 20, start + 24) for start in starts))
    assert len(gather([(Asks(weights=[1], muted=muted, terms=terms), [tag])])) == 2


def all_removed_and_added(size):
    old = [paragraph([f"Contractors {name(number)}"]) for number in range(size)]
    new = [paragraph([f"Contracting {name(number)}x"]) for number in range(size)]
    assert len(find_changes(ReadVersion(old, Asks()), ReadVersion(new, Asks()))) == 2 * size


@pytest.mark.parametrize(
    "work",
    [
        amounts_in_one_paragraph,
        many_gates,
        many_criteria,
        many_factors_and_other_weights,
        many_roles,
        many_cells_in_one_row,
        moves_in_one_paragraph,
        many_files,
        topics_in_one_paragraph,
        all_removed_and_added,
    ],
)
def test_each_further_part_takes_as_much_work_as_the_last(work):
    small, middle, large = (lines_run(work, size) for size in (50, 100, 150))
    assert large - middle < 1.02 * (middle - small)


def test_a_paragraph_is_searched_for_points_once(monkeypatch):
    points = Mock(wraps=grades._POINTS)
    monkeypatch.setattr(grades, "_POINTS", points)
    assert len(read_asks([paragraph([STAFF] * 10)]).requirements) == 10
    assert points.search.call_count == 1


def test_a_role_that_one_paragraph_names_over_and_over_is_described_by_its_first_mentions(monkeypatch):
    clearance = Mock(wraps=role_qualities._clearance)
    monkeypatch.setattr(role_qualities, "_clearance", clearance)
    roles = read_asks([paragraph([STAFF] * 60)]).roles
    assert {role.title: role.min_years for role in roles} == {"Project Manager": 7, "Data Analyst": None}
    assert [len(rows) for (_, rows, _), _ in clearance.call_args_list] == [20, 20]


@given(st.lists(SPANS), SPANS)
def test_spans_give_all_that_overlap(spans, span):
    assert Spans(spans).overlapping(span) == sorted(other for other in spans if overlaps(span, [other]))
