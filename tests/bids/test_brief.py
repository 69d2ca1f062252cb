"""The brief and the eligibility of a report, as managers correct and settle them."""

import pytest

from bids import lifecycle
from bids.decisions import record_decision
from bids.reports import report_for
from rfpreview.analyze import text
from rfpreview.demo.bids import TO_DECIDE
from tests.bids.conftest import correct
from tests.fixtures import signed_in, upload
from tests.rfpreview.api.client import Api

RFP = """\
# Request for Proposals 27-014: Permit System Renewal

Wrenfield County

## 1. Purpose

Wrenfield County (the County) invites proposals from qualified firms to replace its permit system.

## 2. Budget

The total budget for this contract shall not exceed $400,000.

## 3. Schedule

Questions are due by February 20, 2099.

Proposals are due by March 5, 2099 at 2:00 PM Eastern Time.

## 4. Scope of Work

The Contractor shall build the services in Java.

## 5. Evaluation Criteria

| Criterion | Points |
|---|---|
| Technical approach | 50 |
| Past performance | 30 |
| Price | 20 |

## 6. Terms

The County may terminate the contract for convenience on 30 days' written notice.
"""


@pytest.fixture
def bid(vocabulary, manager):
    bid = lifecycle.create(title="Permits", user=manager)
    upload("rfp.md", RFP, bid.scope)
    return bid


@pytest.fixture
def client(manager):
    return signed_in(manager)


def page_of(client, bid, query=""):
    return " ".join(client.get(f"/bids/{bid.pk}/report/{query}").text.split())


def dates_of(bid):
    return {row["event"]: row for row in report_for(bid)["key_dates"]}


def weights_of(bid):
    return {row["name"]: row["weight"] for row in report_for(bid)["criteria"]}


def test_a_viewer_reads_the_brief_with_its_quotes_and_cannot_edit(bid, viewer):
    page = page_of(signed_in(viewer), bid)
    for words in ("$400,000", "shall not exceed", "Technical approach", "50%", "for convenience on 30", "Not found"):
        assert words in page
    assert "/correct/" not in page


def test_the_terminal_has_the_brief(bid):
    lines = text.render(report_for(bid)).splitlines()
    assert {"  Budget: $400,000 (rfp.md)", "  Page limit: not found", "  Price: 20% (rfp.md)"} <= set(lines)


def test_a_fact_is_corrected_and_reset(bid, client):
    correct(client, bid, "fact", "budget", value="450000", currency="CAD")
    budget = report_for(bid)["brief"]["budget"]
    assert (budget["value"], budget["corrected_by"], "$400,000" in budget["text"]) == (450000, "Bid manager", True)
    assert "CAD 450,000" in page_of(client, bid)
    client.post(f"/bids/{bid.pk}/correct/fact/reset/?key=budget")
    assert report_for(bid)["brief"]["budget"] == budget | {"value": 400000, "currency": "$", "corrected_by": ""}


def test_a_dismissed_fact_is_not_found_until_it_is_given_a_value(bid, client):
    correct(client, bid, "fact", "budget", dismissed="true")
    report = report_for(bid)
    assert (report["brief"]["budget"], report["dismissed"][0]["label"]) == (None, "Budget")
    correct(client, bid, "fact", "budget", value="5")
    assert report_for(bid)["brief"]["budget"]["value"] == 5


@pytest.mark.parametrize(
    ("kind", "key", "values", "status"),
    [
        ("fact", "page_limit", {"value": 30}, 200),
        ("fact", "incumbent", {"value": "Northwind"}, 200),
        ("fact", "page_limit", {"value": "thirty"}, 400),
        ("fact", "page_limit", {"currency": "EUR"}, 400),
        ("fact", "colour", {"value": "red"}, 400),
        ("criterion", "", {"name": "Demo", "weight": 101}, 400),
        ("criterion", "", {"name": "Demo", "weight": "nan"}, 400),
    ],
)
def test_the_api_adds_what_was_not_found_if_it_is_valid(bid, manager, kind, key, values, status):
    response = Api(manager).post(f"bids/{bid.pk}/corrections/", {"kind": kind, "key": key, "values": values})
    assert response.status_code == status
    fact = report_for(bid)["brief"].get(key)
    assert (fact and fact["value"]) == (values["value"] if status == 200 else None)


def test_a_date_is_added_and_an_impossible_order_is_flagged(bid, client):
    correct(client, bid, "deadline", "award", value="2099-03-01")
    assert dates_of(bid)["closing"]["should_precede"] == "award"
    assert "Out of order: after “Award”" in page_of(client, bid)
    correct(client, bid, "deadline", "closing", value="2099-02-25")
    closing = dates_of(bid)["closing"]
    assert (closing["value"], closing["should_precede"], closing["corrected_by"]) == ("2099-02-25", "", "Bid manager")


def test_a_computed_date_says_so_and_follows_a_corrected_closing(vocabulary, manager, client):
    bid = lifecycle.create(user=manager)
    upload("rfp.md", RFP.replace("by February 20, 2099", "no later than seven days before the closing date"), bid.scope)
    assert (dates_of(bid)["questions"]["value"], ">Computed<" in page_of(client, bid)) == ("2099-02-26", True)
    correct(client, bid, "deadline", "closing", value="2099-04-01")
    assert (dates_of(bid)["questions"]["value"], ">Computed<" in page_of(client, bid)) == ("2099-03-25", True)
    correct(client, bid, "deadline", "questions", value="2099-03-20")
    correct(client, bid, "deadline", "closing", value="2099-04-08")
    assert dates_of(bid)["questions"]["value"] == "2099-03-20"


@pytest.mark.parametrize(
    "change",
    ["The proposal due date is extended to March 19, 2099.", 'In Section 3, replace "March 5" with "March 19".'],
)
def test_computed_dates_follow_an_amended_closing(vocabulary, manager, change):
    bid = lifecycle.create(user=manager)
    counted = "seven days before the closing date. Addenda will be issued no later than three days before closing"
    upload("rfp.md", RFP.replace("by February 20, 2099", counted), bid.scope)
    upload("addendum-1.md", f"# Addendum 1\n\n{change}", bid.scope)
    dates = dates_of(bid)
    assert (dates["questions"]["value"], dates["answers"]["value"]) == ("2099-03-12", "2099-03-16")
    assert dates["questions"]["computed"]


def test_the_heading_has_a_corrected_buyer_before_a_worker_stores_it(bid, client):
    correct(client, bid, "fact", "buyer", value="Orland City")
    bid.refresh_from_db()
    heading = page_of(client, bid).partition('id="bid-name"')[2].partition("<nav")[0]
    assert ("Orland City" in heading, bid.client) == (True, "Wrenfield County")


def test_key_dates_are_listed_as_they_fall(bid, client):
    correct(client, bid, "deadline", "meeting", value="2099-02-25")
    page = page_of(client, bid)
    assert page.index('data-key="questions"') < page.index('data-key="meeting"') < page.index('data-key="closing"')


@pytest.mark.parametrize(
    ("by_when", "is_flagged"),
    [(" by March 5, 2099", True), (" by noon on March 19, 2099", True), (" by March 19, 2099", False), ("", False)],
)
def test_how_to_submit_does_not_pass_off_an_old_closing_date(bid, client, by_when, is_flagged):
    correct(client, bid, "fact", "submission", value=f"Send proposals to bids@example.com{by_when}.")
    assert "Closing has moved" not in page_of(client, bid)
    upload(
        "addendum-1.md", "# Addendum 1\n\nThe proposal due date is extended to March 19, 2099 at 2:00 PM.", bid.scope
    )
    flagged = (
        "Closing has moved" in page_of(client, bid),
        "closing has moved" in text.render(report_for(bid)),
    )
    assert flagged == (is_flagged, is_flagged)


def test_criteria_are_corrected_added_and_dismissed(bid, client):
    keys = {row["name"]: row["key"] for row in report_for(bid)["criteria"]}
    correct(client, bid, "criterion", keys["Price"], weight="25")
    correct(client, bid, "criterion", keys["Past performance"], dismissed="true")
    correct(client, bid, "criterion", name="Demonstration", weight="10")
    assert weights_of(bid) == {"Technical approach": 50, "Price": 25, "Demonstration": 10}
    assert report_for(bid)["brief"]["price_weight"]["value"] == 25
    assert "These weights add up to 85%" in page_of(client, bid)


def test_an_added_risk_has_a_type_if_its_name_is_known(bid, client):
    correct(client, bid, "risk", name="penalties", note="1% a week")
    correct(client, bid, "risk", name="Payment after 120 days")
    assert [risk["type"] for risk in report_for(bid)["risks"]] == ["termination-for-convenience", "penalties", "other"]


def test_an_amendment_is_quoted_beside_the_fact_and_puts_its_correction_in_doubt(bid, client):
    correct(client, bid, "fact", "budget", value="450000")
    upload("addendum-1.md", '# Addendum 1\n\nIn Section 2, replace "$400,000" with "$600,000".', bid.scope)
    assert [pending["key"] for pending in report_for(bid)["to_check"]] == ["budget"]
    client.post(f"/bids/{bid.pk}/correct/fact/reset/?key=budget")
    entry = page_of(client, bid).partition('data-key="budget"')[2].partition("data-key")[0]
    assert ("$600,000" in entry, "Amended" in entry, "In Section 2, replace" in entry) == (True, True, True)


def test_an_amendments_own_date_and_receipt_change_nothing_in_the_brief(samples, vocabulary, manager):
    bid = lifecycle.create(title="Operations", user=manager)
    for name in ("us-dhs-fletc-it-operations-rfq.pdf", "us-dhs-fletc-it-operations-amendment-1.pdf"):
        upload(name, (samples / "rfps" / name).read_bytes(), bid.scope)
    report = report_for(bid)
    assert report["brief"]["submission"]["file"].endswith("rfq.pdf")
    assert (report["brief"]["term_months"]["value"], report["brief"]["term_months"]["earlier"]) == (12, [])
    assert [date["event"] for date in report["key_dates"] if date["file"].endswith("1.pdf")] == ["closing"]


@pytest.mark.parametrize(
    ("period", "months"),
    [("01/01/2080 to 12/31/2081", 12), ("01/01/2080 to 06/30/2081", 18), ("04/01/2080 to 12/31/2080", 9)],
)
def test_an_amendment_changes_the_term_only_with_a_new_day(vocabulary, manager, period, months):
    base = "The base period of performance is January 1, 2080 through December 31, 2080."
    option = "Option Period 1: January 1, 2081 through December 31, 2081"
    bid = lifecycle.create(title="Permits", user=manager)
    upload("rfp.md", f"{RFP}\n## 7. Period of Performance\n\n{base}\n\n{option}\n", bid.scope)
    upload("amendment-1.md", f"# Amendment 1\n\nPeriod of Performance: {period}", bid.scope)
    assert report_for(bid)["brief"]["term_months"]["value"] == months


def test_a_value_given_where_none_was_found_is_checked_when_a_file_states_one(bid, client):
    correct(client, bid, "fact", "page_limit", value="30")
    upload("instructions.md", "# Instructions\n\nThe technical proposal must not exceed 20 pages.", bid.scope)
    assert [pending["key"] for pending in report_for(bid)["to_check"]] == ["page_limit"]


def test_a_decision_keeps_the_brief(bid, client, manager):
    decision = record_decision(bid, choice="bid", reason="It fits", user=manager)
    correct(client, bid, "fact", "budget", value="450000")
    assert "450,000" not in page_of(client, bid, f"?decision={decision.pk}")
    assert "$400,000 " in page_of(client, bid, f"?decision={decision.pk}")


def test_finding_no_gate_is_not_saying_that_there_is_none(bid, client):
    assert "Found 0 gates and 0 possible gates. The RFP may set conditions" in page_of(client, bid)


def test_a_possible_gate_holds_the_verdict_until_it_is_settled(bid, client, ada, ben):
    insurance = "# Contract terms\n\nThe Contractor shall maintain cyber liability insurance of $2,000,000."
    upload("terms.md", insurance, bid.scope)
    report = report_for(bid)
    [gate] = report["gates"]
    assert (gate["sure"], report["verdict"]) == (False, "needs review")
    for values, holds in [({"answer": "pass"}, False), ({"answer": ""}, True), ({"dismissed": "true"}, False)]:
        correct(client, bid, "gate", gate["key"], **values)
        assert (report_for(bid)["verdict"] == "needs review") is holds


def test_the_demo_has_a_full_brief(vocabulary, manager):
    bid = lifecycle.create(user=manager)
    upload(TO_DECIDE.file, TO_DECIDE.rfp().read(), bid.scope)
    report = report_for(bid)
    assert [name for name, fact in report["brief"].items() if not fact] == []
    assert [row["event"] for row in report["key_dates"] if row["computed"] or row["should_precede"]] == ["answers"]
    assert (len(report["key_dates"]), len(report["criteria"]), len(report["risks"]) > 2) == (7, 4, True)
