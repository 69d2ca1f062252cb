"""The decision on a bid: its scorecard, its conditions and the stages that follow."""

from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.access import Request, allow
from accounts.models import Role
from accounts.pages import changed, form_dialog, number, posted
from bids import conditions, lifecycle, overview, reports, scorecard, similar, stages
from bids.decision_forms import ConditionForm, DecisionForm, FactorForm, NewConditionForm, ScoreForm
from bids.forms import ProgressForm
from bids.models import Bid, BidDecision, Condition
from bids.views.common import in_dialog, refusal, visible_bid
from matching.shapes import Report


@allow(get=Role.VIEWER)
def show(request: Request, pk: int) -> HttpResponse:
    """As things stand, or with ?decision= as they stood then."""
    bid = visible_bid(request, pk)
    asked_for = request.GET.get("decision")
    if asked_for:
        frozen = get_object_or_404(bid.decisions, pk=number(asked_for))
        context = _scores(frozen.scorecard, frozen.report) | _decided(frozen) | {"frozen": frozen}
    else:
        context = _today(request, bid)
    return render(request, "bids/decision/page.html", context | {"bid": bid})


def _today(request: Request, bid: Bid) -> dict[str, Any]:
    [summary] = overview.summarise([bid])
    report = reports.report_for(bid)
    changes = list(stages.newest_first(bid))
    return {
        **_scores(scorecard.lines_of(bid), report),
        **_decided(summary.decision),
        "summary": summary,
        "editable": request.user.can_manage,
        "similar": similar.to(bid, report, request.user),
        "changes": changes,
        "last_change": next((change for change in changes if not change.taken_back_by), None),
    }


def _scores(lines: list[scorecard.Line], report: Report) -> dict[str, Any]:
    criteria = report.get("criteria", [])
    return {
        "report": report,
        "scale": scorecard.SCALE,
        "lines": lines,
        "total": scorecard.total(lines),
        "criteria": criteria,
        "criteria_total": scorecard.total_of_criteria(criteria),
        "to_check": [item["key"] for item in report.get("to_check", []) if item["kind"] == "criterion"],
        "lost": [item for item in report.get("lost", []) if "score" in item["corrected"]],
    }


def _decided(decision: BidDecision | None) -> dict[str, Any]:
    listed = decision.conditions.select_related("owner", "settled_by") if decision else []
    return {"decision": decision, "conditions": listed}


def _reload() -> HttpResponse:
    """The whole page, since the bid's header shows its stage."""
    return HttpResponse(status=204, headers={"HX-Refresh": "true"})


@allow(get=Role.MANAGER, post=Role.MANAGER)
def decide(request: Request, pk: int) -> HttpResponse:
    form = DecisionForm(posted(request), visible_bid(request, pk))
    if form.record(request.user):
        return _reload()
    return render(request, "bids/decision/form.html", {"title": "Record the decision", "form": form})


@allow(get=Role.MANAGER, post=Role.MANAGER)
def progress(request: Request, pk: int) -> HttpResponse:
    bid = visible_bid(request, pk)
    form = ProgressForm(posted(request), bid)
    if form.submit(partial(lifecycle.update, bid, user=request.user)):
        return _reload()
    return form_dialog(request, bid.title, form)


@allow(post=Role.MANAGER)
def take_back(request: Request, pk: int, stage_change: int) -> HttpResponse:
    mistaken = get_object_or_404(visible_bid(request, pk).stage_changes, pk=stage_change)
    try:
        stages.take_back(mistaken, user=request.user)
    except ValidationError as error:
        return refusal(request, error)
    return _reload()


@allow(post=Role.MANAGER)
def score(request: Request, pk: int, factor: str) -> HttpResponse:
    bid, scored = visible_bid(request, pk), scorecard.factor(factor)
    form = ScoreForm(request.POST, scored)
    if form.submit(partial(scorecard.score, bid, user=request.user)):
        return changed()
    return in_dialog(form_dialog(request, "Score", form))


@allow(get=Role.MANAGER, post=Role.MANAGER)
def add_condition(request: Request, pk: int) -> HttpResponse:
    bid = visible_bid(request, pk)
    form = NewConditionForm(posted(request), bid=bid)
    if form.submit(lambda edit: conditions.add(bid, edit.values, user=request.user)):
        return changed()
    return form_dialog(request, "Add a condition", form, button="Add")


@allow(get=Role.EXPERT, post=Role.EXPERT)
def change_condition(request: Request, pk: int, condition: int) -> HttpResponse:
    found = get_object_or_404(Condition, decision__bid=visible_bid(request, pk), pk=condition)
    conditions.require_owner_or_manager(found, request.user)
    form = ConditionForm(posted(request), found, request.user)
    if form.submit(partial(conditions.update, found, user=request.user)):
        return changed()
    return form_dialog(request, "Settle the condition", form, intro="" if "text" in form.fields else found.text)


@allow(get=Role.VIEWER)
def factors(request: Request) -> HttpResponse:
    came_from = visible_bid(request, number(request.GET["bid"])) if "bid" in request.GET else None
    return render(request, "bids/decision/factors.html", {"factors": scorecard.factors(), "bid": came_from})


@allow(get=Role.MANAGER, post=Role.MANAGER)
def reword(request: Request, factor: str) -> HttpResponse:
    form = FactorForm(posted(request), initial=model_to_dict(scorecard.factor(factor)))
    if form.submit(partial(scorecard.reword, factor, user=request.user)):
        return changed()
    return form_dialog(request, "Reword and weight", form, intro="For every bid. Recorded decisions stay as they are.")
