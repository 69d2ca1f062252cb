"""The uploaded originals on disk."""

import errno
import os
from collections.abc import Iterable
from pathlib import Path

DISK_FULL = "The server's disk is full, so this was not saved. Nothing stored is lost. Free some space and try again."


def write(path: Path, chunks: Iterable[bytes]) -> None:
    """Write a new file through to the disk, or leave nothing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        path.unlink(missing_ok=True)
        raise


def is_disk_full(error: BaseException | None) -> bool:
    if error is None:
        return False
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorname", None) in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
        or getattr(error, "sqlstate", None) == "53100"
        or is_disk_full(error.__cause__ or error.__context__)
    )
