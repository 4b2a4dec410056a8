"""Prepares an installation and runs it under gunicorn."""

import os
import shutil
import socket
import sys
from typing import Any

import django
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections
from gunicorn.app.base import BaseApplication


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
        return socket.create_server((host, port), family=family)
    except OSError as error:
        sys.exit(f"Cannot listen on {host} port {port} ({error.strerror}). Try another --port.")


def run(host: str, port: int) -> None:
    parent = os.getpid()
    try:
        _run(_listen(host, port), f"[{host}]" if ":" in host else host)
    finally:
        if os.getpid() == parent:  # workers leave through here too
            shutil.rmtree(os.environ["WIZARD_STATIC_ROOT"], ignore_errors=True)


def _run(listener: socket.socket, host: str) -> None:
    django.setup()
    call_command("migrate", interactive=False, verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    address = f"http://{host}:{listener.getsockname()[1]}/"
    call_command("admin_link", address)
    connections.close_all()
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": int(os.environ.get("WIZARD_WORKERS", "2")),
        "worker_class": "gthread",
        "threads": 8,
        "loglevel": "warning",
        "control_socket_disable": True,
        "when_ready": lambda _: print(f"Replication Wizard is at {address}", flush=True),
    }
    Server(get_wsgi_application(), options).run()
