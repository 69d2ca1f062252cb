import json
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from documents.readers.blocks import Block, UnreadableError
from firm.reading.summaries import describe_cv, describe_project
from rfpreview.analyze import files
from rfpreview.analyze.options import day_of


class Command(BaseCommand):
    help = "Print what is read from each CV and project description as JSON Lines, storing nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--cvs", type=Path, metavar="DIR", help="a folder of CVs")
        parser.add_argument("--projects", type=Path, metavar="DIR", help="a folder of project descriptions")
        parser.add_argument("--as-of", metavar="DATE", help="the day on which certificates must be held, as YYYY-MM-DD")

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["cvs"] and not options["projects"]:
            raise CommandError("Name a folder with --cvs, --projects or both.")
        day = day_of(options["as_of"])
        paths = {kind: files.in_folder(options[kind]) for kind in ("cvs", "projects") if options[kind]}
        for kind, found in paths.items():
            for name, reading in files.read_all(found):
                if isinstance(reading, UnreadableError):
                    self.stderr.write(f"{name}: {reading}")
                    row = _describe(kind, name, [], day) | {"problem": str(reading)}
                else:
                    row = _describe(kind, name, reading.blocks, day)
                self.stdout.write(json.dumps({"file": name} | row, ensure_ascii=False))


def _describe(kind: str, file_name: str, blocks: Sequence[Block], day: date) -> dict[str, Any]:
    return describe_cv(blocks, day, file_name) if kind == "cvs" else describe_project(blocks)
