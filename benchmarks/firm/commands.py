"""The commands, each as a whole process."""

from functools import partial
from pathlib import Path

from benchmarks.timing import Times, timed
from tests.installation import Site

ARCHIVE = "backup.zip"


def measure(site: Site, rfp: Path, cvs: Path) -> Times:
    labels, archive = site.folder / "labels.jsonl", site.folder / ARCHIVE
    all_arguments: dict[str, list[str | Path]] = {
        "--help": [],
        "segment": [rfp],
        "analyze": [rfp],
        "describe": ["--cvs", cvs],
        "export-labels": [labels],
        "import-labels": [labels],
        "reindex": [],
        "verify": [],
        "backup": [archive],
    }
    return {f"`./run {name}`": timed(partial(site.run, name, *more)) for name, more in all_arguments.items()}


def restore(site: Site) -> Times:
    """Once the site has stopped."""
    return {"`./run restore`": timed(partial(site.run, "restore", site.folder / ARCHIVE, "--overwrite"))}
