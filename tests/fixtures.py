"""Users, topics and documents for tests that use the database."""

import tracemalloc
import uuid

import pytest
from django.core.files.base import ContentFile
from django.test import Client
from django.utils import timezone

from accounts.models import Role, Scope, User
from annotations.models import Topic
from documents import segments, uploads
from documents.models import Document, Job
from documents.readers.blocks import Block, Kind

PASSWORD = "a long test password"


def make_user(role, name=None):
    name = name or role.label
    user = User(email=f"{name.lower().replace(' ', '.')}@example.com", name=name, role=role)
    user.set_password(PASSWORD)
    user.save()
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def scope_of(kind):
    return Scope.objects.create(kind=kind) if kind == "rfp" else Scope.library(kind)


def make_topics(*names):
    return [Topic.objects.create(name=name) for name in names]


def make_document(texts, kind="rfp", scope=None, name="rfp.txt"):
    """A read document with these paragraphs or blocks, and no suggestions."""
    scope = scope or scope_of(kind)
    document = Document.objects.create(scope=scope, kind=scope.kind, name=name, sha256=uuid.uuid4().hex, ready=True)
    segments.store(document, [text if isinstance(text, Block) else Block(Kind.PARAGRAPH, text) for text in texts])
    return document


def run_jobs():
    """Do in this process what the workers would, delayed jobs included."""
    from rfpreview.workers import runner

    while Job.objects.filter(status=Job.Status.WAITING, attempts=0).update(not_before=timezone.now()):
        runner.run_due("test")


def upload(name, content, scope, previous=None):
    """A document that went through the whole pipeline."""
    file = ContentFile(content.encode() if isinstance(content, str) else content, name)
    [result] = uploads.receive([file], scope=scope, user=None, previous=previous)
    run_jobs()
    return Document.objects.with_status().get(pk=result.document.pk)


@pytest.fixture
def viewer(db):
    return make_user(Role.VIEWER)


@pytest.fixture
def expert(db):
    return make_user(Role.EXPERT)


@pytest.fixture
def manager(db):
    return make_user(Role.MANAGER)


@pytest.fixture
def admin(db):
    return make_user(Role.ADMIN)


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
