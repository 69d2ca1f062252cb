"""Adding and changing users. Nobody is deleted, since decisions and the audit trail name their authors."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts import audit, links, throttle
from accounts.models import Role, User


@transaction.atomic
def create_first_administrator(*, name: str, email: str, password: str) -> User:
    user = User(name=name, email=email, role=Role.ADMIN)
    user.set_password(password)
    user.save()
    audit.record(user, "became the first administrator")
    return user


@transaction.atomic
def invite(*, name: str, email: str, role: str, by: User) -> tuple[User, str]:
    """The new user, and the path of the link to give them."""
    user = User(name=name, email=email, role=role)
    user.set_unusable_password()
    user.save()
    audit.record(by, "invited", user, f"{email}, as {Role(role).label.lower()}")
    return user, links.password_path(user)


@transaction.atomic
def offer_password(user: User, *, by: User | None) -> str:
    """The path of a link with which the user sets a password. A deactivated user is let in again."""
    if not user.is_active:
        user.is_active = True
        user.save(update_fields=["is_active"])
        audit.record(by, "reactivated", user)
    audit.record(by, "made a password link for", user)
    return links.password_path(user)


@transaction.atomic
def set_password(user: User, password: str) -> None:
    """This ends the user's logins too: Django ties each one to the password."""
    user.set_password(password)
    user.save(update_fields=["password"])
    user.links.all().delete()
    throttle.forgive(user.email)
    audit.record(user, "set a new password")


@transaction.atomic
def update(user: User, *, by: User, **values: str) -> None:
    """Change any of name, email and role."""
    if values.get("role", Role.ADMIN) != Role.ADMIN:
        _keep_an_administrator(user)
    changed = {field: value for field, value in values.items() if value != getattr(user, field)}
    if changed:
        detail = "; ".join(f"{field}: {getattr(user, field)} → {value}" for field, value in changed.items())
        User.objects.filter(pk=user.pk).update(**changed)
        user.refresh_from_db()
        audit.record(by, "changed the user", user, detail)


@transaction.atomic
def deactivate(user: User, *, by: User) -> None:
    """End the user's logins, tokens and links. None of them comes back on reactivation."""
    _keep_an_administrator(user)
    user.is_active = False
    user.set_unusable_password()
    user.save(update_fields=["is_active", "password"])
    user.tokens.all().delete()
    user.links.all().delete()
    audit.record(by, "deactivated", user)


def _keep_an_administrator(leaving: User) -> None:
    # Locked, or two administrators could remove each other at the same moment.
    admins = list(User.objects.filter(role=Role.ADMIN, is_active=True).select_for_update().order_by("pk"))
    if leaving in admins and not any(admin != leaving and admin.has_usable_password() for admin in admins):
        raise ValidationError(f"{leaving} is the only administrator who can sign in. Appoint another one first.")
