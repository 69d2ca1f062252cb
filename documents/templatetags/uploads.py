from django import template

from documents import readers

register = template.Library()


@register.simple_tag
def upload_limit() -> int:
    return readers.MAX_BYTES
