from textwrap import dedent

import pytest

from solicitation.amendments import applying
from solicitation.amendments.editions import read_edition
from tests.solicitation.samples import CALLS, COBOL, JAVA, PYTHON, RFP


@pytest.fixture
def outcomes_of(blocks_of):
    """Each outcome as its status, the words that go and those that come."""

    def outcomes_of(*amendments, rfp=RFP):
        texts = [rfp, *(f"# Amendment {number}\n\n{dedent(text)}" for number, text in enumerate(amendments, 1))]
        files = [
            applying.File([block.text for block in blocks], read_edition("rfp.md", blocks))
            for blocks in map(blocks_of, texts)
        ]

        def quoted(places):
            return [files[words.file].texts[words.block][words.start : words.end] for words in places]

        return [(outcome.status, quoted(outcome.old), quoted(outcome.new)) for outcome in applying.apply(files, {})]

    return outcomes_of


@pytest.mark.parametrize(
    "text",
    [
        "Section 3.2 is deleted in its entirety.",
        "Delete Section 3.2.",
        "1. DELETE paragraph 3.2 in its entirety.",
        "3.2 is hereby removed from the RFP.",
        "Section 3.2 is void.",
        "Clause no. 3.2 stands deleted.",
        "Section 3, Statement of work, paragraph 3.2 has been withdrawn.",
        "Paragraph 3.2 of Section 3 is struck.",
        'Section 3.2, "Legacy programs", is deleted.',
        "Section 3.2 (COBOL maintenance) no longer applies.",
        "The purpose of this amendment is to remove requirement 3.2.",
        "This addendum deletes item 3.2.",
        "The RFP is amended by deleting Section 3.2.",
        "Section 3.2: Deleted.",
        "3.2 Deleted",
        "3.2 [Reserved]",
        "Delete: Section 3.2",
        "Section 3.2 is hereby deleted and the remaining paragraphs are renumbered.",
        "## Section 3.2\n\nThis section is deleted.",
        "| Clause | Change |\n|---|---|\n| 3.2 | Deleted |",
        "Question 4: Is COBOL still needed? Answer: Section 3.2 is deleted.",
        "L'article 3.2 est supprimé.",
    ],
)
def test_a_clause_is_deleted(outcomes_of, text):
    assert outcomes_of(text) == [("applied", [COBOL], [])]


@pytest.mark.parametrize(
    ("clauses", "gone"),
    [
        ("Sections 3.1 and 3.3 are", [JAVA, CALLS]),
        ("Sections 3.1 through 3.3 are", [JAVA, COBOL, CALLS]),
        ("Section 3.1 and Section 3.3 are", [JAVA, CALLS]),
        ("Section 3.4(b) is", ["(b) a training plan."]),
        ("Item 3.4 b) is", ["(b) a training plan."]),
        ("Paragraph (a) of Section 3.4 is", ["(a) a test plan;"]),
        ("Section 3.4 is", ["3.4 The Contractor shall supply:", "(a) a test plan;", "(b) a training plan."]),
        ("Section 2 is", ["2. Background", "The county runs forty servers."]),
        ("Section 1, item 2 is", ["2. Send two copies."]),
        ("Requirement R-12 is", ["R-12 | The portal shall send reminders by text message."]),
        ("Attachment B is", ["Attachment B: Hardware", "The Contractor shall supply ten laptops."]),
    ],
)
def test_just_the_clauses_that_are_named_go(outcomes_of, clauses, gone):
    assert [text for _, old, _ in outcomes_of(f"{clauses} deleted.") for text in old] == gone


@pytest.mark.parametrize(
    "text",
    [
        f"Section 3.2 is deleted and replaced with the following:\n\n{PYTHON}\n\nAll other terms remain unchanged.",
        f"Section 3.2 is replaced by: {PYTHON}",
        f"At Section 3.2\n\nDELETE: in its entirety\n\nINSERT: {PYTHON}",
        f"Section 3.2 is amended to read as follows:\n\n“{PYTHON}”\n\nThank you for your interest.",
        f'Section 3.2 is revised to read "{PYTHON}"',
        f"Delete Section 3.2 and insert the following:\n\n3.2 {PYTHON}",
        f'Replace Section 3.2 with "{PYTHON}"',
        f"Clause 3.2 shall now be read as: {PYTHON}",
        f"Section 3.2 is amended as follows:\n\n{PYTHON}",
        f"1. Section 3.2 now reads: {PYTHON}\n2. The price form is attached.",
        f"L'article 3.2 est remplacé par : {PYTHON}",
    ],
)
def test_a_clause_is_replaced(outcomes_of, text):
    assert outcomes_of(text) == [("applied", [COBOL], [PYTHON])]


@pytest.mark.parametrize(
    "text",
    [
        'In Section 3.3, replace "four hours" with "two hours".',
        "Section 3.3: change “four hours” to “two hours”.",
        'In Section 3.3, "four hours" is changed to "two hours".',
        'In Section 3.3, for "four hours" read "two hours".',
        'Substitute "two hours" for "four hours" in Section 3.3.',
        'Section 3.3 is amended as follows:\n\nDelete "four hours" and insert "two hours".',
        "The response time in Section 3.3 is reduced from four hours to two hours.",
        "## Section 3.3\n\nFrom: four hours\n\nTo: two hours",
        "| Clause | Existing text | Revised text |\n|---|---|---|\n| 3.3 | four hours | two hours |",
    ],
)
def test_words_are_replaced(outcomes_of, text):
    assert outcomes_of(text) == [("applied", ["four hours"], ["two hours"])]


def test_quoted_words_are_found_without_a_number(outcomes_of):
    [(status, old, new)] = outcomes_of(
        f"Currently reads: The Contractor shall maintain the COBOL programs.\n\nShould read: {PYTHON}"
    )
    assert (status, old, new) == ("applied", ["The Contractor shall maintain the COBOL programs."], [PYTHON])


@pytest.mark.parametrize("order", ["DELETE in its entirety:", "The following requirement has been removed:"])
def test_quoted_words_are_deleted_without_a_number(outcomes_of, order):
    assert outcomes_of(f"{order}\n\n{COBOL}") == [
        ("applied", ["The Contractor shall maintain the COBOL programs."], [])
    ]


def test_a_part_given_anew_leaves_the_rest_of_its_section(outcomes_of):
    new = "The Project Manager shall have five years of experience."
    assert outcomes_of(f"Section 4.1 is amended as follows:\n\n{new}") == [
        ("applied", ["The Project Manager shall have ten years of experience."], [new])
    ]


def test_a_later_amendment_changes_what_an_earlier_one_put_in(outcomes_of):
    assert outcomes_of(f"Section 3.2 is replaced by: {PYTHON}", "Section 3.2 is deleted.")[1] == (
        "applied",
        [PYTHON],
        [],
    )


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Section 9.9 is deleted.", "not found"),
        ('In Section 3.1, replace "four hours" with "two hours".', "not found"),
        ("The second sentence of Section 3.3 is deleted.", "unclear"),
        ("Section 3.3 is revised to allow more time.", "unclear"),
        ("The closing date is postponed until further notice.", "unclear"),
        ("The bid bond is no longer required.", "unclear"),
        ("Form 3.2, Declaration of Capacity, is no longer required.", "unclear"),
        ("The services are to be built in TypeScript, not Java as originally stated.", "unclear"),
        ("Q3: Can we use Python?\n\nA3: Yes. The State has dropped the language mandate.", "unclear"),
    ],
)
def test_what_cannot_be_applied_takes_nothing_out(outcomes_of, text, status):
    assert [outcome[:2] for outcome in outcomes_of(text)] == [(status, [])]


def test_a_printed_number_is_meant_before_an_item_of_a_list(outcomes_of):
    rfp = "# 2. Work\n\n## 2.1 Hosting\n\nHost it.\n\n# Annex\n\n## 2. Terms\n\n1. Pay on time.\n2. Be kind."
    assert outcomes_of("Section 2.1 is deleted.", rfp=rfp) == [("applied", ["2.1 Hosting", "Host it."], [])]


def test_a_clause_ends_at_the_next_number_whatever_the_headings_levels(outcomes_of):
    rfp = "# 7.1.3 Hosting\n\n## 1. Servers\n\n### 7.2 Support\n\nAnswer calls."
    assert outcomes_of("Section 7.1.3 is deleted.", rfp=rfp) == [("applied", ["7.1.3 Hosting", "1. Servers"], [])]


def test_a_number_that_two_parts_use_is_not_guessed_at(outcomes_of):
    twice = "# Part A\n\n3.2 Host the site.\n\n# Part B\n\n3.2 Back it up."
    assert outcomes_of("Section 3.2 is deleted.", rfp=twice) == [("ambiguous", [], [])]
    assert outcomes_of("Part B, Section 3.2 is deleted.", rfp=twice) == [("applied", ["3.2 Back it up."], [])]


@pytest.mark.parametrize(
    "text",
    [
        "Q1. Can Section 3.2 be deleted?\n\nA1. No.",
        "Section 3.2 is not deleted.",
        "Section 3.2 will not be changed.",
        "We request that Section 3.2 is removed.",
        "Question 4: Please delete Section 3.2.\n\nAnswer: The requirement stands.",
        "Section 3.2 is amended to add the following: The Contractor shall document them.",
        "The Contractor shall remove old servers as Section 3.2 describes.",
        "Q4. The term is onerous.\n\nPlease delete Section 3.2.\n\nA4. Noted.",
        "| Clause | Existing text | Change requested | Reply |\n|-|-|-|-|\n| 3.3 | four hours | Delete it | No |",
        "The above numbered solicitation is amended as set forth in Item 14.",
        "If a bidder has removed a page, its offer is rejected.",
        "From: Purchasing\n\nTo: All bidders",
        "| Clause | Existing text | Response or revised text |\n|---|---|---|\n| 3.3 | four hours | No change |",
    ],
)
def test_these_order_nothing(outcomes_of, text):
    assert outcomes_of(text) == []
