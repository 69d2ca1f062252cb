"""Every page, endpoint and command: on a usual firm with the default installation, and on ten times that.

Loading CVs, OCR and the work after a decision are also measured on release 1.0.0, in the same run. Linux only.
"""

import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.drills.servers import Postgres, Redis
from benchmarks.firm import commands, learning, pages, release, usage
from benchmarks.firm.building import Firm, Size
from benchmarks.settings import set_up_django
from benchmarks.timing import Times
from tests.installation import Site

COLUMNS = {"release": "Release 1.0.0, s", "usual": "Usual firm, s", "large": "Ten times, s"}
USUAL = Size()


def run(samples: Path, size: Size = USUAL, firms: Collection[str] = COLUMNS) -> None:
    set_up_django()
    results = {}
    for name in firms:
        with ExitStack() as stack:
            site = _site(name, stack)
            results[name] = measure(site, samples, size.times(10) if name == "large" else size)
    _print_table(results)


def _site(name: str, stack: ExitStack) -> Site:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    if name == "release":
        return release.Release(folder / name)
    if name == "usual":
        return Site(folder / name)
    postgres = stack.enter_context(Postgres(folder / "postgres"))
    redis = stack.enter_context(Redis(folder))
    return Site(folder / name, {"DATABASE_URL": postgres.url, "CELERY_BROKER_URL": redis.url})


def measure(site: Site, samples: Path, size: Size) -> Times:
    times: Times = {}
    for part in _parts(site, samples, size):
        for what, seconds in part.items():
            print(f"{site.folder.name}: {what}: {seconds:.3f}", file=sys.stderr, flush=True)  # the table comes late
        times |= part
    return times


def _parts(site: Site, samples: Path, size: Size) -> Iterator[Times]:
    started = time.perf_counter()
    with site, usage.watching_memory(site):
        yield {"First start, with the models fetched": time.perf_counter() - started}
        firm = Firm(site, samples, size)
        yield firm.build()
        yield learning.after_a_decision(firm)
        yield firm.read_a_scan()
        if isinstance(site, release.Release):
            return
        yield learning.put_off(firm)
        yield pages.measure(firm)
        yield pages.erase_a_person(firm)
        yield commands.measure(site, samples / size.rfp, samples / "cvs")
    yield commands.restore(site)


def _print_table(results: dict[str, Times]) -> None:
    worst_first = sorted((-seconds, what) for times in results.values() for what, seconds in times.items())
    print(f"| What | {' | '.join(COLUMNS[name] for name in results)} |")
    print("|---|" + "--:|" * len(results))
    for what in dict.fromkeys(what for _, what in worst_first):
        cells = [f"{times[what]:.3f}" if what in times else "" for times in results.values()]
        print(f"| {what} | {' | '.join(cells)} |")
