"""Answering, correcting, adding and dismissing the items of a report, and taking that back."""

from functools import partial

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.access import Request, allow
from accounts.models import Role
from accounts.pages import changed, page_of
from bids import corrections, history
from bids.correction_forms import FORMS, CorrectionForm, form_for, partial_form
from bids.models import Bid, Correction
from bids.targets import Target, Targets
from bids.views.common import carry_out, in_dialog, refusal, visible_bid
from firm.models import Person
from matching import brief

TITLES: dict[str, dict[str, str]] = {Correction.Kind.FACT: brief.FACTS, Correction.Kind.DEADLINE: brief.EVENTS}


@allow(get=Role.MANAGER, post=Role.MANAGER)
def correct(request: Request, pk: int, kind: str) -> HttpResponse:
    bid, key = _bid_and_key(request, pk, kind)
    if request.method != "POST":
        return _opened(request, bid, kind, key)
    form = partial_form(kind, key, request.POST.dict())
    if not form.submit(partial(corrections.correct, bid, kind, key, user=request.user)):
        return _dialog(request, bid, kind, key, form)
    return changed()


def _bid_and_key(request: Request, pk: int, kind: str) -> tuple[Bid, str]:
    bid = visible_bid(request, pk)
    if kind not in FORMS:
        raise Http404
    return bid, request.GET.get("key", "")


def _opened(request: Request, bid: Bid, kind: str, key: str) -> HttpResponse:
    try:
        target = Targets(bid, kind).find(key) if key else None
    except ValidationError as error:
        return refusal(request, error)
    form = form_for(kind, key)(initial=target.shown if target else {})
    form.fields = {name: form.fields[name] for name in (*form.in_dialog, "seen")}
    if not key:
        del form.fields["seen"]
    return _dialog(request, bid, kind, key, form, target)


def _dialog(
    request: Request, bid: Bid, kind: str, key: str, form: CorrectionForm, target: Target | None = None
) -> HttpResponse:
    context = {"bid": bid, "kind": kind, "key": key, "form": form, "target": target}
    context["title"] = TITLES.get(kind, {}).get(key) or (f"Correct a {kind}" if key else f"Add a {kind}")
    return in_dialog(render(request, "bids/correct.html", context))


@allow(post=Role.MANAGER)
def confirm(request: Request, pk: int, kind: str) -> HttpResponse:
    bid, key = _bid_and_key(request, pk, kind)
    return carry_out(request, lambda: corrections.confirm(bid, kind, key, user=request.user))


@allow(post=Role.MANAGER)
def reset(request: Request, pk: int, kind: str) -> HttpResponse:
    bid, key = _bid_and_key(request, pk, kind)
    return carry_out(request, lambda: corrections.reset(bid, kind, key, user=request.user))


@allow(post=Role.MANAGER)
def discard(request: Request, pk: int, kind: str) -> HttpResponse:
    bid, key = _bid_and_key(request, pk, kind)
    return carry_out(request, lambda: corrections.discard(bid, kind, key, user=request.user))


@allow(get=Role.MANAGER, post=Role.MANAGER)
def reattach(request: Request, pk: int, kind: str) -> HttpResponse:
    bid, key = _bid_and_key(request, pk, kind)
    if request.method == "POST":
        to = request.POST.get("to", "")
        return carry_out(request, lambda: corrections.reattach(bid, kind, key, to=to, user=request.user))
    items, words = Targets(bid, kind), request.GET.get("q", "")
    try:
        source = items.find(key, lost_too=True)
    except ValidationError as error:
        return refusal(request, error)
    context = {"bid": bid, "title": "Reattach", "source": source, "words": words}
    return render(request, "bids/reattach.html", context | {"candidates": items.most_like(source, words)})


@allow(get=Role.VIEWER)
def history_page(request: Request, pk: int) -> HttpResponse:
    bid = visible_bid(request, pk)
    page = page_of(request, history.actions(bid))
    people = Person.objects.in_bulk([int(row.key) for row in page if row.kind == Correction.Kind.PERSON])
    names = {str(person.pk): person.name for person in people.values()}
    last = history.last_of_each_item(bid)
    lots = history.lots_among(bid, list(page))
    rows = [(row, row.label or names.get(row.key, ""), row.pk in last, lots.get(row.action)) for row in page]
    return render(request, "bids/history.html", {"bid": bid, "page": page, "rows": rows})


@allow(post=Role.MANAGER)
def undo(request: Request, pk: int, correction: int) -> HttpResponse:
    row = get_object_or_404(visible_bid(request, pk).corrections, pk=correction)
    return carry_out(request, lambda: corrections.undo(row, user=request.user))
