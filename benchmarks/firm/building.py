"""Filling a site with a made-up firm. It uses only what the release has too."""

import itertools
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from requests.adapters import HTTPAdapter, Retry

from benchmarks import synthetic
from benchmarks.firm import usage
from benchmarks.speed import RFP
from benchmarks.timing import Times, timed
from tests.installation import Site, wait_for

OPEN_BIDS = 10  # the others are archived
DECIDED_IN_EACH = 50  # paragraphs of an RFP
SCAN = "rfps/derived-18f-agile-bpa-rfq-image-only.pdf"
# On a quick machine, a large firm's decisions reach the API's rate limit. Only a Retry-After header causes a retry.
WAIT_AS_TOLD = Retry(connect=0, read=0, other=0, allowed_methods=None)

Json = dict[str, Any]


@dataclass(frozen=True)
class Size:
    cvs: int = 500
    projects: int = 300
    rfps: int = 50
    decisions: int = 1350
    rfp: str = RFP  # the one whose pages are timed

    def times(self, factor: float) -> "Size":
        counts = {name: math.ceil(getattr(self, name) * factor) for name in ("cvs", "projects", "rfps", "decisions")}
        return replace(self, **counts)


class Firm:
    bid: str  # the path of the main RFP's bid
    document: int  # the id of that RFP

    def __init__(self, site: Site, samples: Path, size: Size) -> None:
        self.site = site
        self.samples = samples
        self.size = size
        self.session = site.administrator()
        self.session.mount("http://", HTTPAdapter(max_retries=WAIT_AS_TOLD))

    def build(self) -> Times:
        times = self._load_cvs() | self._load_projects_and_rfp()
        self._load_other_bids()
        self._accept_suggestions()
        times["Training on all decisions, then refreshing"] = timed(self.session.wait_until_idle)
        return times

    def _load_cvs(self) -> Times:
        self.session.upload("/people/", "first.md", synthetic.cv(-2))  # the workers are still starting
        self.session.wait_until_idle()
        started, cpu_before = time.perf_counter(), usage.all_cpu(self.site)
        for number in range(self.size.cvs):
            self.session.upload("/people/", f"cv-{number}.md", synthetic.cv(number))
        self.session.wait_until_idle()
        return {
            "Loading all CVs, until the workers are idle": time.perf_counter() - started,
            "Loading all CVs: CPU of the server and the worker": usage.all_cpu(self.site) - cpu_before,
        }

    def _load_projects_and_rfp(self) -> Times:
        for number in range(self.size.projects):
            self.session.upload("/projects/", f"project-{number}.md", synthetic.project(number))
        self.bid = self.session.new_bid("The long one")
        started = time.perf_counter()
        self.document = self._read(self.bid, self.samples / self.size.rfp)
        return {"The long RFP, uploaded behind all projects": time.perf_counter() - started}

    def _load_other_bids(self) -> None:
        others = [path for path in sorted(self.samples.glob("rfps/us-*.pdf")) if path != self.samples / RFP]
        for number, path in zip(range(1, self.size.rfps), itertools.cycle(others), strict=False):
            bid = self.session.new_bid(f"Bid {number}")
            self.session.upload(bid, path.name, path.read_bytes())
            if number >= OPEN_BIDS:
                self.session.post(f"{bid}archive/", {"archived": "true"})
        self.session.wait_until_idle()

    def read_a_scan(self) -> Times:
        bid = self.session.new_bid("Scan")
        seconds = timed(lambda: self._read(bid, self.samples / SCAN))
        self.session.wait_until_idle()
        return {"OCR of a scanned RFQ": seconds}

    def _read(self, bid: str, path: Path) -> int:
        answer = self.session.post(f"/api/v1{bid}documents/", files={"files": (path.name, path.read_bytes())})
        pk = answer.json()["uploads"][0]["document"]["id"]

        def is_read() -> bool:
            document = self.session.get(f"/api/v1/documents/{pk}/").json()
            return document["status"] == "ready" and not document["job"]

        wait_for(is_read, 3600)
        return pk

    def _accept_suggestions(self) -> None:
        for segment in itertools.islice(self._from_each_rfp(), self.size.decisions):
            self.decide(segment, [topic["id"] for topic in segment["topics"]])

    def _from_each_rfp(self) -> Iterator[Json]:
        """Paragraphs from a third of the way in."""
        for document in self.listed("documents/?kind=rfp"):
            page = document["segment_count"] // (3 * DECIDED_IN_EACH) + 1
            path = f"/api/v1/documents/{document['id']}/segments/?page_size={DECIDED_IN_EACH}&page={page}"
            yield from self.session.get(path).json()["results"]

    def decide(self, segment: Json, topics: list[int]) -> None:
        self.session.post(f"/api/v1/segments/{segment['id']}/decisions/", json={"topics": topics}).raise_for_status()

    def undecided_with_topics(self) -> Iterator[Json]:
        """Of the main RFP."""
        segments = self.listed(f"documents/{self.document}/segments/")
        return (segment for segment in segments if segment["topics"] and not segment["decision"])

    def listed(self, path: str) -> Iterator[Json]:
        """All that a list of the API holds."""
        for number in itertools.count(1):
            page = self.session.get(f"/api/v1/{path}", params={"page": number, "page_size": 500}).json()
            yield from page["results"]
            if not page["next"]:
                return
