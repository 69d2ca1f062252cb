"""Who may do what, and see what. Every view states its rule with `allow` or `public`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.http.response import HttpResponseBase

from accounts.models import Role, Scope, User

View = Callable[..., HttpResponseBase]


class Request(HttpRequest):
    """A request that `allow` has let through."""

    user: User


def visible_scopes(user: User) -> QuerySet[Scope]:
    if user.is_admin:
        return Scope.objects.all()
    scopes = Scope.objects.filter(Q(restricted=False) | Q(pk__in=user.scopes.values("pk")))
    # Imported labels may well come from CVs.
    return scopes if sees_cv_text(user) else scopes.exclude(kind__in=[Scope.Kind.CV, Scope.Kind.LABELS])


def sees_cv_text(user: User) -> bool:
    return user.can_review


def require(user: User, role: Role) -> None:
    if not user.has_role(role):
        raise PermissionDenied(f"This needs the role of {role.label.lower()}. Ask an administrator.")


def allow(*, get: Role | None = None, post: Role | None = None) -> Callable[[View], View]:
    """Give the least role for each method that a view answers."""
    roles = {method: role for method, role in {"GET": get, "HEAD": get, "POST": post}.items() if role}

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            if not isinstance(request.user, User):
                return _ask_to_sign_in(request)
            if request.method not in roles:
                return HttpResponseNotAllowed(roles)
            require(request.user, roles[request.method])
            return view(request, **arguments)

        guarded.roles = roles  # type: ignore[attr-defined]
        return guarded

    return decorate


def public(view: View) -> View:
    view.roles = None  # type: ignore[attr-defined]
    return view


def _ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(status=401, headers={"HX-Refresh": "true"})
    if request.headers.get("Accept", "").startswith("application/json"):
        return HttpResponse(status=401)
    return redirect_to_login(request.get_full_path())
