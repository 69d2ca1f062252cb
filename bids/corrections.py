"""A manager's changes to a report. Each kind of item has a form that says what can be changed."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import Any

from django import forms
from django.db import transaction

from accounts import audit
from accounts.models import User
from annotations.models import Topic
from bids import analyses, reports, verdicts
from bids.asks.types import DeadlineKind, Obligation, RequirementKind
from bids.matching import conditions
from bids.matching.coverage import topic_key
from bids.matching.inputs import Corrections, RfpFile, key_of
from bids.models import Bid, Correction


def _choice(values: Iterable[str], blank: str = "", **options: Any) -> forms.ChoiceField:
    choices = [(str(value), value.capitalize()) for value in values]
    return forms.ChoiceField(choices=[("", blank), *choices] if blank else choices, required=not blank, **options)


def _years() -> forms.IntegerField:
    return forms.IntegerField(label="Years of experience", min_value=1, max_value=60, required=False)


class NamesField(forms.CharField):
    """A list, typed an entry a line."""

    widget = forms.Textarea(attrs={"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class CorrectionForm(forms.Form):
    dismissed = forms.BooleanField(required=False)

    named_by = ""  # the field that a new item needs, if items of this kind can be added
    in_dialog: tuple[str, ...] = ()


class RequirementForm(CorrectionForm):
    text = forms.CharField(max_length=3000, widget=forms.Textarea(attrs={"rows": 4}))
    obligation = _choice(Obligation)
    kind = _choice(RequirementKind)
    min_years = _years()
    answer = _choice(["met", "not met", "unknown"], blank="By the evidence", label="Status")
    owner = forms.CharField(max_length=150, required=False)
    note = forms.CharField(max_length=2000, required=False)

    named_by = "text"
    in_dialog = ("text", "obligation", "kind", "min_years", "answer", "owner", "note")


class RoleForm(CorrectionForm):
    title = forms.CharField(max_length=200)
    min_years = _years()
    headcount = forms.IntegerField(min_value=1, max_value=1000, required=False)
    topics = NamesField(max_length=3000, required=False, help_text="One a line, from the topics in this report.")
    certifications = NamesField(max_length=3000, required=False, help_text="One a line.")
    clearance = forms.CharField(max_length=200, required=False)

    named_by = "title"
    in_dialog = ("title", "min_years", "headcount", "topics", "certifications", "clearance")


class TopicForm(CorrectionForm):
    name = forms.CharField(max_length=200, help_text="A topic of the vocabulary, or any name to look for in the CVs.")
    important = forms.BooleanField(required=False)
    plan = _choice(["hire", "partner", "stop"], blank="No plan")

    named_by = "name"
    in_dialog = ("name",)


class DeadlineForm(CorrectionForm):
    value = forms.CharField(
        label="Date and time", required=False, help_text="2027-03-05, or 2027-03-05 14:00. Empty if there is none."
    )
    zone = forms.CharField(label="Time zone", max_length=50, required=False)

    in_dialog = ("value", "zone")

    def clean_value(self) -> str | None:
        text = self.cleaned_data["value"]
        try:
            if len(text) <= 10:
                return date.fromisoformat(text).isoformat() if text else None
            return datetime.fromisoformat(text).isoformat(timespec="minutes")[:22]
        except ValueError:
            raise forms.ValidationError("Write the date as 2027-03-05, with a time such as 14:00 after it.") from None


class GateForm(CorrectionForm):
    label = forms.CharField(label="Condition", max_length=200)
    answer = _choice(["pass", "fail", "unknown"], blank="By the firm profile")

    named_by = "label"
    in_dialog = ("label", "answer")


class PersonForm(CorrectionForm):
    excluded = forms.BooleanField(required=False)


FORMS: dict[str, type[CorrectionForm]] = {
    Correction.Kind.REQUIREMENT: RequirementForm,
    Correction.Kind.ROLE: RoleForm,
    Correction.Kind.TOPIC: TopicForm,
    Correction.Kind.DEADLINE: DeadlineForm,
    Correction.Kind.GATE: GateForm,
    Correction.Kind.PERSON: PersonForm,
    Correction.Kind.ATTACHMENT: CorrectionForm,
}


def form_for(kind: str, key: str, data: Mapping[str, Any]) -> CorrectionForm:
    """A bound form with only the fields that `data` gives. Without a key, it adds an item."""
    form = FORMS[kind]({name: "\n".join(map(str, v)) if isinstance(v, list) else v for name, v in data.items()})
    form.fields = {
        name: field for name, field in form.fields.items() if name in data or (name == form.named_by and not key)
    }
    if not (key or form.named_by) or len(key) > 255 or not key.isprintable():
        form.add_error(None, "Say which item to change, by its key in the report.")
    elif kind == Correction.Kind.DEADLINE and key not in list(DeadlineKind):
        form.add_error(None, "The key of a deadline is “closing” or “questions”.")
    return form


@transaction.atomic
def correct(bid: Bid, kind: str, key: str, form: CorrectionForm, *, user: User) -> Correction:
    """Store a valid `form_for`, on top of earlier changes to the same item."""
    values = dict(form.cleaned_data)
    if not key:
        key = _new_key(kind, values[form.named_by])
        values |= {"added": True, "dismissed": False}
    if kind == Correction.Kind.DEADLINE:
        values["instead_of"] = _stated_deadline(bid, key)
    correction, _ = Correction.objects.select_for_update().get_or_create(
        bid=bid, kind=kind, key=key, defaults={"author": user}
    )
    correction.values, correction.author = correction.values | values, user
    correction.save()
    changes = "; ".join(f"{name}: {value}" for name, value in form.cleaned_data.items())
    audit.record(user, f"changed a report's {kind} in", bid, f"{key} ({changes})")
    verdicts.update_soon()
    return correction


def _new_key(kind: str, name: str) -> str:
    if kind != Correction.Kind.TOPIC:
        return key_of(name)
    topic = Topic.objects.filter(key=Topic.key_of(name), merged_into=None, archived=False).first()
    return topic_key(topic.pk if topic else None, name)


def _stated_deadline(bid: Bid, kind: str) -> str | None:
    documents = bid.documents().current().filter(ready=True)
    files = [RfpFile(document.name, analyses.solicitation_of(document), {}) for document in documents]
    return next(found["value"] for found in conditions.deadlines(files, Corrections()) if found["kind"] == kind)


def blank_form(bid: Bid, kind: str, key: str) -> CorrectionForm:
    """The form for a dialog, filled in from the item as the report shows it now."""
    initial: dict[str, Any] = {}
    if key:
        report = reports.report_for(bid)
        items: list[Any] = [*report["requirements"], *report["team"], *report["gates"], *report["deadlines"]]
        initial = dict(next((item for item in items if key == item.get("key", item.get("kind"))), {}))
        initial["topics"] = [need["name"] for need in initial.get("needs", ())]
        initial["value"] = (initial.get("value") or "").replace("T", " ")
        stored = bid.corrections.filter(kind=kind, key=key).first() if initial.get("basis") else None
        initial["answer"] = stored.values.get("answer", "") if stored else ""
    form = FORMS[kind](initial=initial)
    form.fields = {name: form.fields[name] for name in form.in_dialog}
    return form
