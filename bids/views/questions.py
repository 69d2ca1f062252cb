"""A bid's questions to the buyer."""

from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.access import Request, allow
from accounts.edits import Edit, EditForm
from accounts.models import Role
from accounts.pages import changed, number, posted
from bids import questions, reports
from bids.models import Question
from bids.views.common import carry_out, refusal, visible_bid

ACTIONS = {"withdraw": {"withdrawn": True}, "restore": {"withdrawn": False}, "unsend": {"sent": False}}


class QuestionForm(EditForm, forms.Form):
    text = forms.CharField(
        label="Question",
        max_length=5000,
        help_text="The buyer reads it as you write it, and may publish it to all bidders.",
        widget=forms.Textarea({"rows": 5, "autofocus": True}),
    )


class AnswerForm(EditForm, forms.Form):
    answer = forms.CharField(
        label="The buyer’s answer",
        max_length=20_000,
        required=False,
        help_text="In the buyer’s words. If it changes the RFP, upload the amendment too.",
        widget=forms.Textarea({"rows": 6, "autofocus": True}),
    )


@allow(get=Role.VIEWER)
def page(request: Request, pk: int) -> HttpResponse:
    bid = visible_bid(request, pk)
    report, asked = reports.report_for(bid), questions.of_bid(bid)
    standing = [one for one in asked if not one.question.withdrawn]
    context = {
        "bid": bid,
        "report": report,
        "due": next((row for row in report["deadlines"] if row["kind"] == "questions" and row["value"]), None),
        "drafts": [one for one in standing if one.question.is_to_send],
        "others": [one for one in standing if not one.question.is_to_send],
        "withdrawn": [one for one in asked if one.question.withdrawn],
    }
    return render(request, "bids/questions/page.html", context)


@allow(get=Role.EXPERT, post=Role.EXPERT)
def ask(request: Request, pk: int) -> HttpResponse:
    """If the item goes while its question is typed, the form says so and keeps the words."""
    bid, form = visible_bid(request, pk), QuestionForm(posted(request))
    kind, key = request.GET.get("kind", ""), request.GET.get("key", "")
    if form.submit(lambda edit: questions.ask(bid, edit.values["text"], kind=kind, key=key, user=request.user)):
        return changed()
    try:
        item = questions.item_of(bid, kind, key)
    except ValidationError as error:
        if not form.is_bound:
            return refusal(request, error)
        item = None
    context = {"title": "Ask the buyer", "button": "Save as a draft", "item": item}
    return _dialog(request, form, context | ({"quote": item.words, "place": item.place} if item else {}))


def _find(request: Request, pk: int, question: int) -> Question:
    return get_object_or_404(visible_bid(request, pk).questions, pk=question)


@allow(get=Role.EXPERT, post=Role.EXPERT)
def edit(request: Request, pk: int, question: int) -> HttpResponse:
    row = _find(request, pk, question)
    form = QuestionForm(posted(request), initial={"text": row.text})
    if form.submit(partial(questions.update, row, user=request.user)):
        return changed()
    one = questions.followed(row)
    return _dialog(request, form, {"title": "Edit the question", "quote": one.quote, "place": one.citation})


@allow(get=Role.EXPERT, post=Role.EXPERT)
def answer(request: Request, pk: int, question: int) -> HttpResponse:
    row = _find(request, pk, question)
    form = AnswerForm(posted(request), initial={"answer": row.answer})
    if form.submit(partial(questions.update, row, user=request.user)):
        return changed()
    return _dialog(request, form, {"title": "Record the answer", "asked": row.text})


@allow(post=Role.EXPERT)
def change(request: Request, pk: int, question: int) -> HttpResponse:
    row, action = _find(request, pk, question), request.POST.get("action", "")
    if action == "confirm":
        return carry_out(request, lambda: questions.confirm(row, user=request.user))
    return carry_out(request, lambda: questions.update(row, Edit(ACTIONS.get(action, {})), user=request.user))


@allow(post=Role.MANAGER)
def send(request: Request, pk: int) -> HttpResponse:
    bid, ids = visible_bid(request, pk), [number(one) for one in request.POST.getlist("question")]
    return carry_out(request, lambda: questions.send(bid, ids, user=request.user))


def _dialog(request: Request, form: forms.Form, context: dict[str, Any]) -> HttpResponse:
    return render(request, "bids/questions/dialog.html", context | {"form": form})
