import importlib
import signal
import sys
import threading
from contextlib import nullcontext
from typing import Any

import waitress
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.wsgi import get_wsgi_application

from accounts import links, mail
from bids.work import reminders
from classifier.text import sentences
from documents import aside
from rfpreview import demo, installation, ownership
from rfpreview.workers.lanes import Lanes
from rfpreview.workers.supervisor import supervised_worker


class Command(BaseCommand):
    help = "Set everything up, then run the web server and a worker until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
        parser.add_argument("--demo", action="store_true", help="open a fictional firm, in a data folder of its own")
        parser.add_argument("--no-worker", action="store_true", help="leave the work to separately started workers")

    def handle(self, *args: Any, **options: Any) -> None:
        with ownership.serving(), aside.serving():
            self.serve(options)

    def serve(self, options: dict[str, Any]) -> None:
        server = self.listen(options["host"], options["port"])
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{options['port'] or server.effective_port}"
        for stop in (signal.SIGINT, signal.SIGTERM):  # the way a server ends, so no failure
            signal.signal(stop, lambda *_: sys.exit(0))
        installation.fetch_models()
        installation.check_files()
        installation.prepare()
        installation.catch_up()
        with nullcontext() if options["no_worker"] else supervised_worker():
            link = demo.open_demo() if options["demo"] else links.setup_path()
            lines = [f"RFP Review is running at {address}/", f"Its data is in {settings.DATA_DIR}"]
            if link:
                purpose = "Sign in to the demo" if options["demo"] else "Create the administrator"
                lines.append(f"{purpose} with this one-time link: {address}{link}")
            print(*lines, "Ctrl-C stops everything.", sep="\n", flush=True)
            threading.Thread(target=self.preload, daemon=True).start()
            if mail.is_on():
                threading.Thread(target=reminders.send_every_day, daemon=True).start()
            server.run()

    def preload(self) -> None:
        """What the first upload and the first report would otherwise wait for."""
        for module in ("documents.broker", "scipy.optimize"):
            importlib.import_module(module)
        sentences.warm()

    def listen(self, host: str, port: int) -> Any:
        proxy = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-proto x-forwarded-for"}
        try:
            return waitress.create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                _dispatcher=Lanes(),
                connection_limit=500,
                asyncore_use_poll=True,
                **(proxy if settings.BEHIND_HTTPS_PROXY else {}),
            )
        except (OSError, ValueError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port} ({error}). Choose another --port or --host.") from None
