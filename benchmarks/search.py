"""Search in 50,000 and 1,000,000 paragraphs, beside the usual Whoosh index with one entry per paragraph."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

SIZES = (50_000, 1_000_000)  # the usual index is built for the first only: it is slow to build
PER_DOCUMENT = 1000
QUERIES = ("sharepoint", "contractor", "the", "security plan", '"period of performance"', "cloud OR hosting -data")


def run(samples: Path) -> None:
    """Measure in a process of its own, whose settings point at a temporary SQLite installation."""
    with tempfile.TemporaryDirectory() as folder:
        own = {"RFPREVIEW_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "rfpreview.settings", "DATABASE_URL": ""}
        program = "import django, sys; django.setup(); from benchmarks.search import compare; compare(sys.argv[1])"
        subprocess.run([sys.executable, "-c", program, samples], env=os.environ | own, check=True)


def compare(samples: str) -> None:
    from django.conf import settings

    from accounts.models import User
    from documents import readers
    from documents.models import Segment
    from rfpreview import installation

    installation.prepare()
    user = User.objects.create(email="expert@example.com", name="Expert")
    paths = sorted(Path(samples, "rfps").glob("us-*.pdf"))
    texts = [block.text for path in paths for block in readers.read(path, path.name).blocks]
    columns = {}
    for size in SIZES:
        while Segment.objects.count() < size:
            _add_document(texts)
        columns[f"{size:,}"] = _ours(user)
        if size == SIZES[0]:
            columns[f"{size:,}, usual index"] = _usual(settings.DATA_DIR / "usual")
    print(f"CPU time, median of 5. Paragraphs are drawn from {len(texts):,} real ones, one in ten with a new word.\n")
    print(f"| Paragraphs | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(column.get(row, '') for column in columns.values())} |")


def _add_document(texts: list[str]) -> None:
    from accounts.models import Scope
    from documents.models import Document, Segment

    scope = Scope.objects.create(kind="rfp")
    facts = {"kind": "rfp", "name": "rfp", "sha256": uuid.uuid4().hex, "segment_count": PER_DOCUMENT}
    document = Document.objects.create(scope=scope, ready=True, **facts)
    chance = random.Random(document.pk)
    Segment.objects.bulk_create(
        Segment(document=document, position=at, text=text if at % 10 else f"{text} w{chance.getrandbits(32):x}")
        for at, text in enumerate(chance.sample(texts, PER_DOCUMENT))
    )


def _ours(user: Any) -> dict[str, str]:
    from annotations.search import index, query, store
    from documents.jobs import no_progress
    from documents.models import Document, Segment

    rows = {"Index all": f"{_seconds(lambda: index.rebuild(no_progress)):.1f} s", "On disk": _size(store.folder())}
    for text in QUERIES:
        rows[f"`{text}`"] = f"{_median(partial(query.search, user, text))} ({query.search(user, text).count:,} found)"
    like = Segment.objects.filter(text__icontains="cloud migration").values_list("pk", flat=True)[0]
    rows["More like this"] = _median(lambda: query.search(user, "", like=like))
    newest = Document.objects.current().order_by("-pk")[:1]  # indexed first, so it lies in a merged file
    Document.objects.filter(pk__in=newest).update(superseded=True)
    rows["Take one document out"] = f"{_seconds(lambda: index.update(no_progress)):.1f} s"
    return rows


def _usual(folder: Path) -> dict[str, str]:
    """With no check of who may see what, no excerpts and no topics, all of which our figures include."""
    from whoosh import analysis, fields, index, qparser

    from documents.models import Segment

    folder.mkdir()
    schema = fields.Schema(id=fields.STORED(), text=fields.TEXT(analysis.StemmingAnalyzer(stoplist=None)))
    usual = index.create_in(str(folder), schema)

    def build() -> None:
        with usual.writer() as writer:
            for pk, text in Segment.objects.values_list("pk", "text"):
                writer.add_document(id=pk, text=text)

    def search(text: str) -> tuple[int, list[int]]:
        with usual.searcher() as searcher:
            results = searcher.search(qparser.QueryParser("text", schema).parse(text.replace("-", "NOT ")), limit=20)
            return len(results), [hit["id"] for hit in results]

    rows = {"Index all": f"{_seconds(build):.1f} s", "On disk": _size(folder)}
    return rows | {f"`{text}`": _median(partial(search, text)) for text in QUERIES}


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _median(work: Callable[[], object]) -> str:
    return f"{statistics.median(_seconds(work) for _ in range(5)) * 1000:,.0f} ms"


def _size(folder: Path) -> str:
    return f"{sum(path.stat().st_size for path in folder.iterdir()) / 1e6:,.0f} MB"
