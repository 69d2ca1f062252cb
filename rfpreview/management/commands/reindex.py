from typing import Any

from django.core.management import BaseCommand, CommandError

from annotations.search import index
from rfpreview import installation


class Command(BaseCommand):
    help = "Rebuild the search index from the database. People can go on working meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        installation.prepare()
        try:
            total = index.rebuild(self.report)
        except OSError as error:
            raise CommandError(f"The index cannot be written: {error}") from error
        self.stdout.write(f"Indexed {total} document{'' if total == 1 else 's'}.")

    def report(self, stage: str, done: int, total: int) -> None:
        self.stderr.write(f"{stage}: {done} of {total} documents", style_func=str)
