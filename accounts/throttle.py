"""Slows the guessing of passwords."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import PasswordAttempt, digest

MINUTES = 15
# The first limit is low and the second higher, so that one stranger cannot lock a colleague out.
MOST_FOR_ACCOUNT_FROM_ADDRESS = 5
MOST_FOR_ACCOUNT = 30
MOST_FROM_ADDRESS = 100


def admit(email: str, address: str) -> None:
    """Count an attempt before its password is checked, so that parallel guesses count too. Refuse one too many."""
    PasswordAttempt.objects.filter(at__lt=timezone.now() - timedelta(minutes=MINUTES)).delete()
    attempt = PasswordAttempt.objects.create(account=digest(email), address=address[:64])
    account, source = Q(account=attempt.account), Q(address=attempt.address)
    counts = PasswordAttempt.objects.filter(account | source).aggregate(
        both=Count("pk", filter=account & source),
        for_account=Count("pk", filter=account),
        from_address=Count("pk", filter=source),
    )
    if (
        counts["both"] > MOST_FOR_ACCOUNT_FROM_ADDRESS
        or counts["for_account"] > MOST_FOR_ACCOUNT
        or counts["from_address"] > MOST_FROM_ADDRESS
    ):
        attempt.delete()
        message = f"Too many wrong passwords. Wait {MINUTES} minutes, or ask an administrator for a password link."
        raise ValidationError(message, code="throttled")


def forgive(email: str) -> None:
    PasswordAttempt.objects.filter(account=digest(email)).delete()
