import json
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from documents import aside
from rfpreview import installation
from rfpreview.analyze import text
from rfpreview.analyze.options import day_of
from rfpreview.analyze.session import Session
from solicitation.read import warm


class Command(BaseCommand):
    help = "Print the bid report for these files, storing nothing. Each option stands in for the installation's own."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="the RFP and its attachments, oldest first"
        )
        parser.add_argument("--cvs", type=Path, metavar="DIR", help="a folder of CVs")
        parser.add_argument("--projects", type=Path, metavar="DIR", help="a folder of project descriptions")
        parser.add_argument("--topics", type=Path, metavar="FILE", help="a vocabulary, as CSV or XLSX")
        parser.add_argument("--as-of", metavar="DATE", help="the day to which experience is counted, as YYYY-MM-DD")
        parser.add_argument("--json", action="store_true", help="print the whole report as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        as_of = day_of(options["as_of"])
        installation.fetch_models()
        with aside.second_process() as beside:
            beside.submit(warm)
            report = _session(options["topics"]).report(
                options["files"], options["cvs"], options["projects"], as_of, beside
            )
        self.stdout.write(json.dumps(report, ensure_ascii=False) if options["json"] else text.render(report))


def _session(topics: Path | None) -> Session:
    try:
        return Session(topics)
    except ValidationError as error:
        raise CommandError(f"{topics}: {' '.join(error.messages)}") from None
    except OSError as error:
        raise CommandError(f"{error.filename} cannot be opened: {error.strerror}.") from None
