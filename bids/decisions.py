"""Recording whether to bid, with the report and the scorecard as they stand."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts import audit, edits
from accounts.edits import ClashError, Values
from accounts.models import User
from annotations.learning import erasure
from bids import conditions as bid_conditions
from bids import reports, scorecard, stages, verdicts
from bids.models import Bid, BidDecision, Stage

Choice = BidDecision.Choice


def current(bid: Bid) -> BidDecision | None:
    return bid.decisions.current().defer("report").select_related("author").first()


def record_decision(
    bid: Bid, *, choice: str, reason: str, conditions: Sequence[Values] = (), seen: Values | None = None, user: User
) -> BidDecision:
    """Each condition has a `text`, and may have an `owner` and be `due`. `seen` may name the current `decision`."""
    _check_conditions(choice, conditions)
    files = list(bid.documents().current().filter(ready=True).values_list("pk", flat=True))
    erasures = erasure.count()
    report = reports.report_for(bid)
    with transaction.atomic():
        edits.lock(bid)
        if erasure.has_happened_since(erasures):  # it may name someone who has just been erased
            report = reports.report_for(bid)
        earlier = current(bid)
        _check_is_open(bid, earlier, seen or {})
        decision = bid.decisions.create(
            choice=choice,
            reason=reason,
            author=user,
            files=files,
            report=report,
            fit=verdicts.fit_of(report),
            scorecard=scorecard.lines_of(bid),
        )
        audit.record(user, f"decided “{choice}” on", bid)
        bid_conditions.set_out(decision, conditions, earlier=earlier)
        outcome_reason = reason if choice == Choice.NO_BID else ""
        stages.move(bid, _stage_after(choice, bid), reason=outcome_reason, user=user, decision=decision)
        verdicts.update_soon(bid)  # for the last time, if this finishes the bid
    return decision


def _check_conditions(choice: str, conditions: Sequence[Values]) -> None:
    if choice == Choice.ON_CONDITIONS and not conditions:
        raise ValidationError({"conditions": "Name at least one condition."})
    if choice != Choice.ON_CONDITIONS and conditions:
        raise ValidationError({"conditions": "Only “bid on conditions” has conditions."})


def _check_is_open(bid: Bid, earlier: BidDecision | None, seen: Values) -> None:
    if bid.is_awarded:
        raise ValidationError(f"This bid is {bid.stage}. Take that back before deciding again.")
    if "decision" in seen and not edits.same(seen["decision"], earlier):
        raise ClashError({"decision": earlier and earlier.pk})


def _stage_after(choice: str, bid: Bid) -> Stage:
    if choice == Choice.NO_BID:
        return Stage.NO_BID
    return Stage.SUBMITTED if bid.stage == Stage.SUBMITTED else Stage.WRITING
