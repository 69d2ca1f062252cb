from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import throttle
from accounts.models import PasswordAttempt
from tests.fixtures import PASSWORD, signed_in


def attempt(email, password=PASSWORD, address="192.0.2.1", path="/sign-in/"):
    return Client().post(path, {"email": email, "password": password}, REMOTE_ADDR=address)


def test_the_email_may_be_typed_in_any_case(expert):
    assert attempt(f" {expert.email.upper()} ").url == "/"


def test_an_unknown_email_looks_like_a_wrong_password(expert):
    unknown, wrong = attempt("nobody@example.com"), attempt(expert.email, "wrong")
    assert unknown.context["form"].errors == wrong.context["form"].errors != {}


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/topics/?page=2", "/topics/?page=2"),
        ("https://example.com/", "/"),
        ("//example.com", "/"),
        ("/\\example.com", "/"),
        ("audit", "/"),
        ("/%0D%0ASet-Cookie:x", "/"),
    ],
)
def test_signing_in_leads_on_only_within_the_site(expert, wanted, reached):
    assert attempt(expert.email, path=f"/sign-in/?next={wanted}").url == reached


def test_five_wrong_passwords_block_even_the_right_one_for_a_while(expert):
    assert [attempt(expert.email, "wrong").status_code for _ in range(6)] == [200] * 5 + [429]
    assert "Wait 15 minutes" in attempt(expert.email).text
    PasswordAttempt.objects.update(at=timezone.now() - timedelta(minutes=throttle.MINUTES))
    assert attempt(expert.email).status_code == 302


def test_one_stranger_cannot_lock_a_user_out(expert):
    for _ in range(throttle.MOST_FOR_ACCOUNT + 1):
        attempt(expert.email, "wrong", address="192.0.2.66")
    assert attempt(expert.email).status_code == 302


def test_guesses_at_one_account_from_many_addresses_are_blocked(expert):
    for number in range(throttle.MOST_FOR_ACCOUNT):
        attempt(expert.email, "wrong", address=f"198.51.100.{number}")
    assert attempt(expert.email).status_code == 429


def test_guesses_at_many_accounts_from_one_address_are_blocked(expert):
    for number in range(throttle.MOST_FROM_ADDRESS):
        throttle.admit(f"user{number}@example.com", "192.0.2.1")
    assert attempt(expert.email).status_code == 429


def test_right_passwords_are_not_counted(expert):
    assert {attempt(expert.email).status_code for _ in range(7)} == {302}


def test_signing_out_takes_a_form(expert):
    client = signed_in(expert)
    assert client.get("/sign-out/").status_code == 405
    client.post("/sign-out/")
    assert client.get("/account/").url == "/sign-in/?next=/account/"
