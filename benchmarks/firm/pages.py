"""The pages and endpoints: what changes something first, so that the pages have something to show."""

import statistics
import time
import uuid
from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks import synthetic
from benchmarks.drills.experts import Desk
from benchmarks.firm.building import Firm
from benchmarks.timing import Times

REPEATS = 5
PAGES = """
    / /?archived /bids/new/ {bid} {bid}report/ {bid}report/?decision=1 {bid}settings/ {bid}delete/ {bid}corrections/
    {bid}requirements/ {bid}requirements/?status=open {bid}requirements/import/ {bid}requirements.xlsx
    {bid}decision/ {bid}decide/ {bid}progress/ {bid}conditions/add/ /scorecard/ {bid}questions/ {bid}questions/ask/
    {bid}documents/ {bid}cvs.docx?ids=1,2 {bid}references.docx?ids=1 {bid}questions.docx /firm/word-template/
    {bid}review/ {bid}deadlines.ics /deadlines.ics /work/ /quotes/?q={segment}
    {desk} {desk}window/?order=useful {desk}window/?topic={topic} {desk}outline/ {desk}overview/ {desk}pages/3/
    {desk}asks/ /segments/{segment}/evidence/ /segments/{segment}/label/ /desk/topics/
    /people/ /people/?q=ana /people/1/ /people/1/merge/ /people/1/erase/ /projects/ /projects/1/ /firm/
    /topics/ /topics/{topic}/ /topics/export/?format=xlsx
    /search/?q=tanium /search/?q=contractor /search/?q="project+management" /search/?q=data&kind=cv&topic={topic}
    /search/?topic={topic} /search/?like={segment}
    /learning/ /learning/reader/ /learning/opinions/ /learning/discover/ /learning/labels/
    /learning/labels/export/?format=xlsx /account/ /users/ /audit/
    /api/v1/bids/ /api/v1/pipeline/ {api} {api}report/ {api}corrections/ {api}requirements/ {api}requirements/export/
    {api}decisions/ {api}decisions/1/report/ {api}scorecard/ {api}similar/ {api}conditions/ {api}stages/ {api}questions/
    {api}word/cvs/?ids=1,2 {api}word/references/?ids=1 {api}word/questions/ {api}review/ {api}calendar/
    /api/v1/calendar/ /api/v1/work/ /api/v1/scorecard/ /api/v1/documents/ /api/v1{desk} /api/v1{desk}segments/
    /api/v1{desk}asks/ /api/v1/segments/{segment}/ /api/v1/jobs/ /api/v1/topics/ /api/v1/people/ /api/v1/people/1/
    /api/v1/people/1/mentions/ /api/v1/projects/ /api/v1/firm/ /api/v1/search/?q=migration /api/v1/schema/
""".split()  # noqa: SIM905

Options = Callable[[int], dict[str, Any]]  # of a request, for its first, second, … time


def measure(firm: Firm) -> Times:
    session, api = firm.session, f"/api/v1{firm.bid}"
    topic = session.get(f"{api}report/").json()["topics"][0]
    names = {"bid": firm.bid, "api": api, "desk": f"/documents/{firm.document}/"}
    names |= {"topic": topic["id"], "segment": topic["places"][0]["segment"]}
    views: dict[str, Options] = {f"GET {page}": lambda turn: {} for page in PAGES}
    requests = _changes(firm, api) | views
    times = {}
    for request, options in requests.items():
        method, path = request.format(**names).split()[:2]
        send = partial(session.request, method, path)
        send(**options(0)).raise_for_status()
        session.wait_until_idle()  # a first visit may ask for work
        seconds = [_seconds(send, options(turn)) for turn in range(1, REPEATS + 1)]
        times[f"`{request.removeprefix('GET ')}`"] = statistics.median(seconds)
    return times


def erase_a_person(firm: Firm) -> Times:
    """Someone whom the recorded reports name."""
    person = firm.session.get(f"/api/v1{firm.bid}report/").json()["people"][0]["id"]
    seconds = _seconds(partial(firm.session.request, "DELETE", f"/api/v1/people/{person}/?confirm=true"), {})
    firm.session.wait_until_idle()
    return {"Erasing a person": seconds}


def _seconds(send: Callable[..., Any], options: dict[str, Any]) -> float:
    started = time.perf_counter()
    send(**options).raise_for_status()
    return time.perf_counter() - started


def _changes(firm: Firm, api: str) -> dict[str, Options]:
    """The API's and the pages' forms call the same services. Each request changes something every time."""
    rows = [{"id": row["id"]} for row in firm.session.get(f"{api}requirements/").json()["results"]]
    workbook = firm.session.get(f"{api}requirements/export/").content
    factor = firm.session.get("/api/v1/scorecard/").json()["results"][0]["key"]
    texts = synthetic.cv(-1).decode().splitlines()[:40:2]
    on_conditions = {"choice": "bid on conditions", "conditions": [{"text": "Find a partner"}]}

    def noting(changed: list[dict[str, str]]) -> Options:
        return lambda turn: {"json": {"rows": changed, "values": {"note": f"Note {turn} on {len(changed)}"}}}

    def deciding(turn: int) -> dict[str, Any]:
        segment = next(firm.undecided_with_topics())
        choice: dict[str, object] = {"segment": segment["id"], "topics": [], "seen": None}
        return {"json": {"outbox": desk.outbox, "action": uuid.uuid4().hex, "choices": [choice]}}

    desk = Desk(firm.session, firm.document)
    return {
        "POST {desk}decisions/": deciding,
        "POST {api}requirements/changes/ (one row)": noting(rows[:1]),
        "POST {api}requirements/changes/ (up to 100 rows)": noting(rows),
        "POST {api}requirements/preview/": lambda turn: {"files": {"file": ("matrix.xlsx", workbook)}},
        "POST {api}corrections/": lambda turn: {"json": {"kind": "risk", "values": {"name": f"Risk {turn}"}}},
        "POST /api/v1/segments/{segment}/label/": lambda turn: {"json": {"label": "" if turn % 2 else "gate"}},
        "POST {api}questions/": lambda turn: {"json": {"text": f"Question {turn}?"}},
        "PATCH {api}scorecard/": lambda turn: {"json": {factor: turn % 5 + 1}},
        "PATCH {api}review/": lambda turn: {"json": {"due": f"2040-01-{turn + 10}"}},
        "POST {api}decisions/": lambda turn: {"json": {"reason": f"Reason {turn}.", **on_conditions}},
        "POST {api}conditions/": lambda turn: {"json": {"text": f"Condition {turn}"}},
        "PATCH /api/v1/people/1/": lambda turn: {"json": {"title": f"Title {turn}"}},
        "POST /api/v1/people/": lambda turn: {"files": {"files": ("cv.md", synthetic.cv(-10 - turn))}},
        "POST /api/v1/classify/ (20 texts)": lambda turn: {"json": {"texts": texts}},
    }
