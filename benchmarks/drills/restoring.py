"""Backup, wipe and restore."""

import shutil
from pathlib import Path

from benchmarks.drills.damage import populate
from benchmarks.drills.experts import check_decisions
from benchmarks.drills.files import cv
from benchmarks.drills.stage import POSTGRESQL, SQLITE, Stage, expect, prepared


def drill(database: str, folder: Path, scale: float) -> str:
    folder.chmod(0o711)
    sources = [SQLITE] if database == SQLITE else [POSTGRESQL, SQLITE]
    compared = [_round_trip(source, database, folder / "site", folder / f"{source}.zip") for source in sources]
    return f"from {' and from '.join(sources)}: {compared[0]} exports and reports are the same"


def _round_trip(source: str, target: str, folder: Path, archive: Path) -> int:
    with prepared(source, folder) as old, old.running():
        desk = populate(old)
        old.admin.submit("/bids/new/", title="Nothing uploaded yet")
        for (bid,) in old.rows("SELECT id FROM bids_bid"):
            decision = {"choice": "bid", "reason": "A drill"}
            old.admin.post(f"/api/v1/bids/{bid}/decisions/", json=decision).raise_for_status()
        old.settle()
        before = _outputs(old)
        old.run("backup", archive)
    shutil.rmtree(folder)
    with prepared(target, folder) as new:
        new.run("restore", archive)
        new.sent, new.port, new.address = old.sent, old.port, old.address  # lists link to their next page
        with new.running():
            new.settle()
            after = _outputs(new)
            differing = [name for name in before | after if before.get(name) != after.get(name)]
            expect(not differing, f"Changed by restoring from {source}: {differing}")
            check_decisions(new, [desk])
            expect(all(new.found(file.marks[0]) for file in new.sent), "Search misses restored documents")
            new.upload(cv(999))  # new rows must not clash with restored ones
            new.settle()
            expect(new.found(new.sent[-1].marks[0]), "An upload after the restore was not read")
            new.check_no_faults()
    shutil.rmtree(folder)
    return len(before)


def _outputs(stage: Stage) -> dict[str, object]:
    paths = [f"/learning/labels/export/?format={extension}" for extension in ("csv", "jsonl")]
    paths += [f"/api/v1/{name}/" for name in ("topics", "people")]
    paths += [f"/api/v1/bids/{pk}/report/" for (pk,) in stage.rows("SELECT id FROM bids_bid")]
    recorded = stage.rows("SELECT bid_id, id FROM bids_biddecision")
    paths += [f"/api/v1/bids/{bid}/decisions/{pk}/report/" for bid, pk in recorded]
    paths += [f"/api/v1/documents/{pk}/file/" for (pk,) in stage.rows("SELECT id FROM documents_document")]
    responses = {path: stage.admin.get(path, allow_redirects=False) for path in paths}
    for path, response in responses.items():
        expect(response.status_code == 200 and response.content, f"{path} gave {response.status_code}")
    # PostgreSQL keeps the keys of a recorded report in an order of its own.
    return {path: one.json() if "/decisions/" in path else one.content for path, one in responses.items()}
