from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import retarget

from accounts.access import Request
from accounts.pages import changed, number
from bids import reports
from bids.models import Bid


def visible_bid(request: Request, pk: int) -> Bid:
    return get_object_or_404(Bid.objects.visible_to(request.user).select_related("scope", "owner"), pk=pk)


def report_context(request: Request, pk: int) -> dict[str, Any]:
    """Today's report, or with ?decision= the one on which that decision was made."""
    bid = visible_bid(request, pk)
    asked_for = request.GET.get("decision")
    frozen = get_object_or_404(bid.decisions, pk=number(asked_for)) if asked_for else None
    built = frozen.report if frozen else reports.report_for(bid)
    return {"bid": bid, "frozen": frozen, "report": built, "editable": request.user.can_manage and not frozen}


def in_dialog(response: HttpResponse) -> HttpResponse:
    """Also when it answers a button outside the dialog."""
    return retarget(response, "#dialog")


def refusal(request: Request, error: ValidationError) -> HttpResponse:
    return in_dialog(render(request, "bids/refusal.html", {"title": "Nothing was changed", "faults": error.messages}))


def carry_out(request: Request, action: Callable[[], None]) -> HttpResponse:
    try:
        action()
    except ValidationError as error:
        return refusal(request, error)
    return changed()
