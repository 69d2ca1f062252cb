"""The administrator's pages."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts import links, users
from accounts.access import Request, allow
from accounts.forms import AuditFilter, UserForm
from accounts.models import Role, User

EVENTS_PER_PAGE = 100


@allow(get=Role.ADMIN, post=Role.ADMIN)
def user_list(request: Request) -> HttpResponse:
    form = UserForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _show_link(request, *users.invite(**form.cleaned_data, by=request.user))
    return _list(request, form=form)


@allow(get=Role.ADMIN, post=Role.ADMIN)
def edit_user(request: Request, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    initial = {"name": user.name, "email": user.email, "role": user.role}
    form = UserForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            users.update(user, by=request.user, **form.cleaned_data)
        except ValidationError as error:
            form.add_error("role", error)
        else:
            messages.success(request, f"{user} is saved.")
            return redirect("/" if user == request.user and not user.is_admin else "users")
    return render(request, "accounts/user.html", {"form": form, "subject": user})


@allow(post=Role.ADMIN)
def password_link(request: Request, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    return _show_link(request, user, users.offer_password(user, by=request.user))


@allow(post=Role.ADMIN)
def deactivate(request: Request, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk, is_active=True)
    try:
        users.deactivate(user, by=request.user)
    except ValidationError as error:
        messages.error(request, error.message)
    else:
        messages.success(request, f"{user} is deactivated. Their logins and API tokens have ended.")
    return redirect("users")


@allow(get=Role.ADMIN)
def audit_trail(request: Request) -> HttpResponse:
    form = AuditFilter(request.GET)
    page = Paginator(form.events(), EVENTS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "accounts/audit.html", {"form": form, "page": page})


def _show_link(request: Request, user: User, path: str) -> HttpResponse:
    link = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    return _list(request, form=UserForm(), link=link, link_owner=user, days=links.password_link_life(user).days)


def _list(request: Request, **context: Any) -> HttpResponse:
    return render(request, "accounts/users.html", {"users": User.objects.order_by("-is_active", "name"), **context})
