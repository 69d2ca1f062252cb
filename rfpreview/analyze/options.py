"""Options that several commands have."""

from datetime import date

from django.core.management import CommandError
from django.utils import timezone


def day_of(as_of: str | None) -> date:
    try:
        return date.fromisoformat(as_of) if as_of else timezone.localdate()
    except ValueError:
        raise CommandError(f"--as-of {as_of} is not a date. Write it as YYYY-MM-DD.") from None
