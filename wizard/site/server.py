"""Prepares an installation and runs it under gunicorn."""

import socket
import struct
import sys
from contextlib import suppress
from multiprocessing import get_context
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from gunicorn import glogging, util
from gunicorn.app.base import BaseApplication
from gunicorn.workers.gthread import ThreadWorker

from wizard.site.database import alone, disconnect, reachable

# A slow client holds a thread and nothing else, so there are many. They start only when needed.
THREADS = 200
SILENT_SECONDS = 30
STOP_SECONDS = 20


class Worker(ThreadWorker):  # type: ignore[misc]
    def handle(self, conn: Any) -> Any:
        """Wait for a client's goodbye here. gunicorn would do it on the thread that all share."""
        keep = super().handle(conn)
        if not keep:
            with suppress(OSError):
                util.close_graceful(conn.sock.dup())
                conn.sock.shutdown(socket.SHUT_RD)
        return keep


class Logger(glogging.Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        """Send gunicorn's messages through our logging: to standard output, and redacted."""
        self.error_log.propagate = True

    def exception(self, msg: str, *args: Any, **kwargs: Any) -> None:
        if not isinstance(sys.exception(), BlockingIOError):  # a silent client's time ran out
            super().exception(msg, *args, **kwargs)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, application: Any, options: dict[str, Any]) -> None:
        self.application, self.options = application, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self.application


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        sys.exit(f"Cannot listen on {host} port {port} ({error.strerror}). Try another --port.")
    for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):  # each connection inherits these
        listener.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", SILENT_SECONDS, 0))
    return listener


def _prepare(address: str) -> None:
    with reachable(), alone():
        call_command("migrate", interactive=False, verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        call_command("admin_link", address)
    disconnect()


def run(host: str, port: int) -> None:
    django.setup()
    listener = _listen(host, port)
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
    # In a process of its own, or every worker would carry the memory that this takes.
    preparing = get_context("fork").Process(target=_prepare, args=[address])
    preparing.start()
    preparing.join()
    if preparing.exitcode:
        sys.exit(1)
    with reachable():
        application = get_internal_wsgi_application()
    disconnect()
    print(f"The data is in {'PostgreSQL' if settings.POSTGRES else settings.DATA_DIR}")
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": settings.WORKERS,
        "worker_class": Worker,
        "threads": THREADS,
        "graceful_timeout": STOP_SECONDS,
        "logger_class": Logger,
        "secure_scheme_headers": {},  # WIZARD_PUBLIC_URL decides the scheme, and no header does
        "control_socket_disable": True,
        "when_ready": lambda _: print(f"Replication Wizard is at {address}", flush=True),
    }
    Server(application, options).run()
