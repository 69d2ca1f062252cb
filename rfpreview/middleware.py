from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from documents import memory
from rfpreview import errors

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class SiteMiddleware:
    """Keeps pages from loading anything foreign and out of shared caches, and explains a full disk."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.sweeper = memory.Sweeper()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        self.sweeper.sweep_if_due()
        response = self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return errors.explain(request, exception)
