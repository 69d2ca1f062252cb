import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts import links, users
from accounts.models import AuditEvent, Link, Role, User
from tests.fixtures import PASSWORD, signed_in

pytestmark = pytest.mark.django_db

NEW = {"password": "walnut ferry lantern"}
FIRST = {"name": "Ada", "email": "Ada@Example.com", **NEW}


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def link_in(response):
    return re.search(r"/welcome/\w+/", response.text)[0]


def test_the_setup_link_creates_and_signs_in_the_first_administrator(client):
    client.post(links.setup_path(), FIRST)
    user = User.objects.get()
    assert (user.email, user.role, user.check_password(NEW["password"])) == ("ada@example.com", Role.ADMIN, True)
    assert is_signed_in(client)
    assert links.setup_path() is None


def test_no_setup_link_works_once_there_is_an_administrator(client):
    earlier, later = links.setup_path(), links.setup_path()
    client.post(earlier, FIRST)
    for path in earlier, later:
        assert Client().post(path, FIRST | {"email": "eve@example.com"}).status_code == 410
    assert User.objects.count() == 1


@pytest.mark.parametrize("password", ["short", "password123", ""])
def test_a_weak_password_is_refused_and_the_link_stays(client, password):
    path = links.setup_path()
    assert client.post(path, FIRST | {"password": password}).context["form"].has_error("password")
    assert client.post(path, FIRST).status_code == 302


def test_an_invitation_survives_previews_and_works_once(admin, client):
    path = link_in(signed_in(admin).post("/users/", {"name": "Bo", "email": "bo@example.com", "role": "manager"}))
    assert [Client().get(path).status_code, Client().head(path).status_code] == [200, 200]
    client.post(path, NEW)
    assert client.get("/account/").context["user"].role == Role.MANAGER
    assert Client().post(path, NEW).status_code == 410


def test_a_reset_ends_the_old_password_and_its_logins(admin, expert, client):
    before = signed_in(expert)
    path = link_in(signed_in(admin).post(f"/users/{expert.pk}/link/"))
    assert is_signed_in(before)
    client.post(path, NEW)
    expert.refresh_from_db()
    assert (is_signed_in(client), is_signed_in(before), expert.check_password(PASSWORD)) == (True, False, False)


def test_a_new_link_replaces_the_earlier_one(expert, client):
    earlier, later = links.password_path(expert), links.password_path(expert)
    assert (client.get(earlier).status_code, client.get(later).status_code) == (410, 200)


def test_links_expire(expert, client):
    path = links.password_path(expert)
    assert Link.objects.get().expires < timezone.now() + timedelta(days=1)
    Link.objects.update(expires=timezone.now())
    assert client.post(path, NEW).status_code == 410


def test_only_one_of_two_racing_requests_gets_a_link(expert):
    secret = links.password_path(expert).split("/")[2]
    one, other = links.find(secret), links.find(secret)
    assert [links.use_up(one), links.use_up(other)] == [True, False]


def test_the_secret_of_a_link_is_not_stored(admin, expert):
    client = signed_in(admin)
    secret = link_in(client.post(f"/users/{expert.pk}/link/")).split("/")[2]
    assert secret not in str([*Link.objects.values(), *AuditEvent.objects.values(), *client.session.items()])


def test_links_point_to_the_public_address(admin, expert, settings):
    settings.PUBLIC_URL = "https://rfp.example.com"
    assert "https://rfp.example.com/welcome/" in signed_in(admin).post(f"/users/{expert.pk}/link/").text


def test_the_demo_link_signs_in_directly_and_once(manager, client):
    path = links.sign_in_path(manager)
    client.head(path)
    assert not is_signed_in(client)
    client.get(path)
    assert is_signed_in(client)
    assert Client().get(path).status_code == 410


def test_the_command_lets_a_locked_out_administrator_back_in(admin, client, capsys):
    for _ in range(6):
        client.post("/sign-in/", {"email": admin.email, "password": "forgotten"})
    call_command("sign_in_link", admin.email.upper())
    Client().post(capsys.readouterr().out.strip().removeprefix("http://127.0.0.1:8000"), NEW)
    client.post("/sign-in/", {"email": admin.email, **NEW})
    assert is_signed_in(client)


def test_the_command_says_why_it_prints_no_link(admin, expert):
    users.deactivate(expert, by=admin)
    with pytest.raises(CommandError, match=f"The administrators are: {admin.email}"):
        call_command("sign_in_link", "nobody@example.com")
    with pytest.raises(CommandError, match="deactivated"):
        call_command("sign_in_link", expert.email)
