"""The `rfpreview` command."""

import os
import signal
import sys
from pathlib import Path

from django.core.management import execute_from_command_line

from documents import memory
from documents.storage import StoreError
from rfpreview import environment

USAGE = """\
RFP Review: from a request for proposals to a bid decision, on your own server.

Usage: ./run [COMMAND] [OPTIONS]     (installed as a package: rfpreview)

  serve            Set everything up and start the server (the default); --demo opens a fictional firm
  segment          Print a file's paragraphs as JSON Lines
  describe         Print what is read from CVs and project descriptions, as JSON Lines
  analyze          Print the bid report for some files, storing nothing
  evaluate         Train and score a method on a corpus folder
  import-labels    Load labelled paragraphs and retrain
  export-labels    Save all reviewed paragraphs
  reindex          Rebuild the search index
  backup           Save everything in one archive
  restore          Load such an archive
  verify           Find missing or altered originals, and rebuild what is derived
  sign-in-link     Print a link with which a user sets a new password
  send-reminders   Mail today's reminders now
  worker           Run a background worker
  scheduler        Run the scheduler that wakes the workers
  test             Run the tests (in a clone)
  benchmark        Measure speed and accuracy (in a clone)

COMMAND --help describes a command's options."""

ON_SEVERAL_CORES = ["--numprocesses=auto", "--maxprocesses=4"]


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["-h"], ["--help"], ["help"]):
        print(USAGE)
        return
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    command, *options = arguments
    # The products are small and several processes run, so BLAS threads spin more than they work: 4 times as slow.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if command == "test":
        _run_in_clone("pytest", options or ON_SEVERAL_CORES)
    elif command == "benchmark":
        _run_in_clone("benchmarks", options)
    else:
        _manage(command, options)


def _manage(command: str, options: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "rfpreview.settings"
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # JSON is UTF-8, whatever the locale
    memory.tune()
    _clean_up_when_stopped()
    try:
        if command == "serve" and "--demo" in options:
            environment.switch_to_demo()
        execute_from_command_line(["rfpreview", command.replace("-", "_"), *options])
    except (environment.SettingError, StoreError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as in `./run segment FILE | head`
        os._exit(0)


def _clean_up_when_stopped() -> None:
    """By default these signals end Python on the spot, and leave half-written and temporary files behind."""
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, lambda number, frame: sys.exit(128 + number))


def _run_in_clone(module: str, options: list[str]) -> None:
    root = Path(__file__).resolve().parent.parent
    if not (root / "manage.py").exists():
        sys.exit("Tests and benchmarks are not part of the package. Run them in a clone of the repository.")
    samples = os.environ.get("RFPREVIEW_SAMPLES")
    if samples:
        os.environ["RFPREVIEW_SAMPLES"] = str(Path(samples).resolve())
    os.chdir(root)
    os.execv(sys.executable, [sys.executable, "-m", module, *options])
