from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from accounts.access import Request, allow
from accounts.models import Role, User
from accounts.pages import page_of
from annotations.labels import exporting, files, importing, staging
from annotations.labels.plan import LabelPlan, plan_import
from annotations.models import LabelImport
from annotations.topics import responses
from documents.aside import Aside

IMPORTING = Aside(processes=1, most_seconds=staging.ABANDONED_AFTER.total_seconds() / 2, with_django=True)


@allow(get=Role.EXPERT)
def overview(request: Request) -> HttpResponse:
    page = page_of(request, importing.listed(), 20)
    context = {
        "page": page,
        "imports": [_import_row(label_import) for label_import in page],
        "count": exporting.exportable(request.user).count(),
        "kinds": "CSV, XLSX, JSON Lines, or an export of doccano or Label Studio.",
        "extensions": files.EXTENSIONS,
    }
    return render(request, "annotations/labels/overview.html", context)


@allow(post=Role.MANAGER)
def import_file(request: Request) -> HttpResponse:
    chosen = request.POST.get("separator", "")
    separator = chosen if chosen in files.SEPARATORS else ""
    context: dict[str, object] = {"separators": files.SEPARATORS, "separator": separator}
    try:
        content, name = responses.sent_file(request)
        if "confirm" in request.POST:
            outcome = IMPORTING.run(_import, content, name, separator, request.user)
            return responses.done(request, outcome, reverse("labels"))
        plan = IMPORTING.run(_preview, content, name, separator, request.user)
        context |= {"plan": plan, "separator": plan.file.separator}
    except ValidationError as error:
        context["faults"] = error.messages
    return responses.show_preview(request, "annotations/labels/preview.html", context)


def _preview(content: bytes, name: str, separator: str, user: User) -> LabelPlan:
    return plan_import(files.read(content, name, separator), user=user)


def _import(content: bytes, name: str, separator: str, user: User) -> str:
    plan = importing.import_labels(files.read(content, name, separator), user=user)
    return f"{plan} The model learns from them in the background." if plan.labels else str(plan)


@allow(get=Role.EXPERT)
def export_file(request: Request) -> HttpResponse:
    extension = responses.asked_format(request, files.EXPORT_TYPES)
    try:
        content, _ = exporting.export(extension, user=request.user)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("labels")
    return responses.download(content, f"labels.{extension}", files.EXPORT_TYPES[extension])


@allow(post=Role.ADMIN)
def remove(request: Request, pk: int) -> HttpResponse:
    try:
        IMPORTING.run(importing.undo, get_object_or_404(LabelImport, pk=pk), user=request.user)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("labels")
    return responses.done(request, "The import was undone. The model forgets it in the background.", reverse("labels"))


def _import_row(label_import: LabelImport) -> dict[str, object]:
    documents = list(label_import.documents.all())
    paragraphs = sum(document.segment_count for document in documents)
    return {"import": label_import, "documents": documents, "paragraphs": paragraphs}
