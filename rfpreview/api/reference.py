"""The OpenAPI schema, and the page that shows it. Neither holds any of the firm's data."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import public


@public
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(build())


@public
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@cache
def build() -> dict[str, Any]:
    from drf_spectacular.generators import SchemaGenerator

    return SchemaGenerator().get_schema(public=True)


def close_requests(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """Say that unknown fields are refused."""
    for name, shape in result["components"]["schemas"].items():
        if name.endswith("Request"):
            shape["additionalProperties"] = False
    return result
