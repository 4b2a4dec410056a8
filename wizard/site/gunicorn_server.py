"""gunicorn, set up to run inside our own process and to put up with slow clients."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from gunicorn import glogging, util
from gunicorn.app.base import BaseApplication
from gunicorn.workers.gthread import ThreadWorker

# A slow client holds a thread and nothing else, so there are many. They start only when needed.
THREADS = 200
STOP_SECONDS = 20


class Worker(ThreadWorker):  # type: ignore[misc]
    def handle(self, conn: Any) -> Any:
        """Wait here for the client to close. gunicorn would wait on the thread that all share."""
        keep_alive = super().handle(conn)
        if not keep_alive:
            with suppress(OSError):
                util.close_graceful(conn.sock.dup())
                conn.sock.shutdown(socket.SHUT_RD)
        return keep_alive


class Logger(glogging.Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        """Send gunicorn's messages through our logging: to standard output, and redacted."""
        self.error_log.propagate = True

    def exception(self, msg: str, *args: Any, **kwargs: Any) -> None:
        if isinstance(sys.exception(), BlockingIOError):
            return  # a silent client's time ran out, which is no fault of ours
        super().exception(msg, *args, **kwargs)


class GunicornServer(BaseApplication):  # type: ignore[misc]
    """Serves a WSGI application on a socket that already listens."""

    def __init__(
        self, application: Any, listener: socket.socket, when_ready: Callable[[], None]
    ) -> None:
        self.application = application
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": settings.WORKERS,
            "worker_class": Worker,
            "threads": THREADS,
            "graceful_timeout": STOP_SECONDS,
            "logger_class": Logger,
            "secure_scheme_headers": {},  # WIZARD_PUBLIC_URL decides the scheme, and no header does
            "control_socket_disable": True,
            "when_ready": lambda arbiter: when_ready(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self.application
