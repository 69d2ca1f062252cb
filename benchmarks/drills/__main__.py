"""`python -m benchmarks.drills`: some of the drills, on one database, or smaller."""

import argparse
import signal
import sys

from benchmarks.drills import DRILLS, run_some
from benchmarks.drills.stage import DATABASES

parser = argparse.ArgumentParser(
    prog="python -m benchmarks.drills", description="Inflict faults, and check the outcome."
)
parser.add_argument("--only", nargs="+", choices=DRILLS, default=list(DRILLS))
parser.add_argument("--database", nargs="+", choices=DATABASES, default=DATABASES)
parser.add_argument("--scale", type=float, default=1, help="the share of the uploads, kills and decisions (default: 1)")
options = parser.parse_args()
signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that the servers are stopped
run_some(options.only, options.database, options.scale)
