"""An installation in this process, whose jobs are run by hand."""

from collections.abc import Mapping

from django.core.files.base import ContentFile
from django.test import Client

from accounts.models import Role, Scope, User
from bids import lifecycle
from bids.models import Bid
from documents import jobs, memory, uploads
from documents.models import Document, Job
from rfpreview import installation, pipeline

Seconds = Mapping[str, float]  # by what took them


class Office:
    def __init__(self) -> None:
        memory.tune()
        installation.fetch_models()
        installation.prepare()
        self.manager = User.objects.create(email="manager@example.com", name="Manager", role=Role.MANAGER)
        self._client = Client(SERVER_NAME="localhost")
        self._client.force_login(self.manager)

    def new_bid(self) -> Bid:
        return lifecycle.create(user=self.manager)

    def view(self, bid: Bid, page: str) -> None:
        status = self._client.get(f"{bid.get_absolute_url()}{page}/").status_code
        if status != 200:
            raise RuntimeError(f"The page “{page}” answered {status}.")


def read(name: str, content: bytes, scope: Scope) -> Document:
    uploads.receive([ContentFile(content, name)], scope=scope, user=None, previous=None)
    document = Document.objects.get(scope=scope, name=name)
    pipeline.run(Job(kind=Job.Kind.ANALYSE, document=document), jobs.no_progress)
    return document


def print_head(what: str) -> None:
    print(f"\n| {what} | CPU s | Ten times, CPU s | Ratio |\n|---|--:|--:|--:|")


def print_rows(usual: Seconds, large: Seconds) -> None:
    for what, seconds in usual.items():
        print(f"| {what} | {seconds:.2f} | {large[what]:.2f} | {large[what] / seconds:.1f} |", flush=True)
