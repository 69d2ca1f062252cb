"""Faults inflicted on real installations in temporary folders. docs/reliability.md describes each drill."""

import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.drills import crowding, damage, experts, isolation, remote, restoring, turns, workers
from benchmarks.drills.servers import UnavailableError
from benchmarks.drills.stage import DATABASES

DRILLS: dict[str, Callable[[str, Path, float], str]] = {
    "workers": workers.drill,
    "experts": experts.drill,
    "full-disk": damage.full_disk,
    "lost-files": damage.lost_files,
    "restore": restoring.drill,
    "stopping": isolation.stopping,
    "offline": isolation.offline,
    "long-scan": turns.long_scan,
    "many-cvs": turns.many_cvs,
    "many-labels": crowding.many_labels,
    "many-topics": crowding.many_topics,
    "heavy-page": crowding.heavy_page,
    "waiting-writers": crowding.waiting_writers,
    "remote": remote.drill,
}


def run(samples: Path) -> None:
    """The two databases side by side, since drills spend much of their time waiting."""
    command = [sys.executable, "-m", "benchmarks.drills", "--database"]
    processes = [subprocess.Popen([*command, database]) for database in DATABASES]
    statuses = [process.wait() for process in processes]
    if any(statuses):
        sys.exit("Not every drill held.")


def run_some(names: Sequence[str], databases: Sequence[str], scale: float) -> None:
    failed = [f"{name} on {database}" for database in databases for name in names if not _holds(name, database, scale)]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


def _holds(name: str, database: str, scale: float) -> bool:
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="rfpreview-drill-") as folder:
        try:
            verdict, detail = "passed", DRILLS[name](database, Path(folder), scale)
        except UnavailableError as error:
            verdict, detail = "SKIPPED", str(error)
        except Exception as error:
            traceback.print_exc()
            verdict, detail = "FAILED", str(error)
    print(f"{name} on {database}, {verdict} in {time.monotonic() - start:.0f} s: {detail}", flush=True)
    return verdict != "FAILED"
