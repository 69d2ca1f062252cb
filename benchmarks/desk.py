"""Whether the review desk is as quick on 2,500 pages as on 25, and whether Enter waits for the server."""

import shutil
import statistics
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.settings import run_apart

SOURCE = "rfps/us-dla-jets2-it-services-rfp.pdf"
PAGES = range(11, 36)  # of its statement of work
ROUNDS = 30
PRESSES = 50

# The time from the key to the frame that shows the next paragraph.
PRESS_ENTER = """async () => {
  const current = () => document.querySelector("article[aria-current=true]");
  const [from, start] = [current(), performance.now()];
  from.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
  await new Promise(requestAnimationFrame);
  return [current() !== from, performance.now() - start];
}"""


def run(samples: Path) -> None:
    run_apart("benchmarks.desk", "compare", samples / SOURCE)


def compare(source: str) -> None:
    from django.test import Client

    from accounts.models import User
    from documents import readers
    from rfpreview import installation

    installation.prepare()
    user = User.objects.create(email="expert@example.com", name="Expert")
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    blocks = [block for block in readers.read(Path(source), Path(source).name).blocks if block.page in PAGES]
    short = _steps(client, user, _document(blocks, 1, user))
    queries = {step: _queries(request) for step, request in short.items()}
    # Also timed before the long document exists, since a query that reads a whole table would slow both alike.
    alone = {step: _medians([request])[0] for step, request in short.items()}
    long = _steps(client, user, document := _document(blocks, 100, user))
    print(f"Median of {ROUNDS}; {len(blocks):,} and {document.segment_count:,} paragraphs, the first half reviewed.\n")
    print("| Step | Queries | 25 pages, alone | 25 pages | 2,500 pages | Ratio |\n|---|---|---|---|---|---|")
    for step in short:
        counts = f"{queries[step]} and {_queries(long[step])}"
        quick, slow = _medians([short[step], long[step]])
        times = f"{alone[step]:.1f} ms | {quick:.1f} ms | {slow:.1f} ms | {slow / quick:.2f}"
        print(f"| {step} | {counts} | {times} |")
    _press_enter(client, document)


def _document(blocks: list[Any], copies: int, user: Any) -> Any:
    """The pages repeated, each copy with wording of its own, and topic names as suggestions."""
    from annotations.decisions import Choice, decide
    from annotations.models import Suggestion, Usefulness
    from annotations.vocabulary import load_vocabulary
    from bids import lifecycle
    from classifier.mentions import MentionFinder
    from documents import segments
    from documents.models import Document

    document = Document.objects.create(scope=lifecycle.create(user=user).scope, kind="rfp", name="RFP", ready=True)
    segments.store(document, [replace(one, text=f"{one.text} ({copies}.{n})") for n in range(copies) for one in blocks])
    finder = MentionFinder(load_vocabulary().topics)
    found = [{mention.topic: [[mention.start, mention.end]] for mention in finder.find(one.text)} for one in blocks]
    rows = list(zip(document.segments.order_by("position"), found * copies, strict=True))
    Usefulness.objects.bulk_create(Usefulness(segment=row, document=document, score=len(named)) for row, named in rows)
    Suggestion.objects.bulk_create(
        Suggestion(segment=row, topic_id=topic, probability=0.8, chosen=True, spans=spans)
        for row, named in rows
        for topic, spans in named.items()
    )
    reviewed = copies // 2 * len(blocks) + len(blocks) // 2  # so that both open on the same words
    decide([Choice(row, list(named)) for row, named in rows[:reviewed] if row.kind != "contents"], author=user)
    return document


def _steps(client: Any, user: Any, document: Any) -> dict[str, Callable[[], Any]]:
    from annotations.desk.saving import outbox_key
    from annotations.models import Topic

    home = f"/documents/{document.pk}/"
    undecided = iter(document.segments.filter(decisions=None).order_by("position").values_list("pk", flat=True))
    first, topics = next(undecided), list(Topic.objects.values_list("pk", flat=True)[:2])

    def save() -> Any:
        choices = [{"segment": next(undecided), "topics": topics, "seen": None}]
        body = {"outbox": outbox_key(user), "action": uuid.uuid4().hex, "choices": choices}
        return client.post(f"{home}decisions/", body, content_type="application/json")

    return {
        "Open the desk": lambda: client.get(home, {"segment": first}),
        "Load more text": lambda: client.get(f"{home}window/", {"after": first}),
        "Save a decision": save,
        "Outline, after the text shows": lambda: client.get(f"{home}outline/"),
    }


def _queries(request: Callable[[], Any]) -> int:
    from django.db import connection, reset_queries
    from django.test.utils import CaptureQueriesContext

    reset_queries()
    with CaptureQueriesContext(connection) as captured:
        request()
    return len(captured)


def _medians(requests: list[Callable[[], Any]]) -> list[float]:
    """In milliseconds. The requests take turns, so that a busy machine slows each alike."""
    times: list[list[float]] = [[] for _ in requests]
    for _ in range(ROUNDS):
        for request, taken in zip(requests, times, strict=True):
            start = time.perf_counter()
            if (status := request().status_code) != 200:
                raise RuntimeError(f"The desk answered {status}.")
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.median(taken) for taken in times]


def _press_enter(client: Any, document: Any) -> None:
    from django.core.wsgi import get_wsgi_application
    from playwright.sync_api import sync_playwright
    from waitress import create_server

    if not (chromium := next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)):
        print("\nEnter was not measured: Chromium is not on the PATH.")
        return
    server: Any = create_server(get_wsgi_application(), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    url = f"http://127.0.0.1:{server.effective_port}"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"]).new_page()
        page.context.add_cookies([{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": url}])
        page.route("**/decisions/", lambda route: None)  # never answered
        page.goto(f"{url}/documents/{document.pk}/")
        page.locator("#sections button").first.wait_for()
        moved, times = zip(*(page.evaluate(PRESS_ENTER) for _ in range(PRESSES)), strict=True)
        page.unroute_all(behavior="ignoreErrors")
    print(f"\nOn 2,500 pages, with no save answered, Enter moved on by the next frame {sum(moved)} times of {PRESSES}:")
    print(f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms.")
