"""`serve` and `manage`: the commands that need Django, which they import only when they run."""

import os
import tempfile
from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
) -> None:
    """Run the web wizard."""
    from wizard.site.server import run  # noqa: PLC0415

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    os.environ["WIZARD_DEBUG"] = "false"
    # On every interface, the names that people will use for this machine cannot be known.
    os.environ.setdefault("WIZARD_ALLOWED_HOSTS", "*" if host in ("0.0.0.0", "::") else host)
    os.environ["WIZARD_STATIC_ROOT"] = tempfile.mkdtemp(prefix="replication-wizard-static-")
    run(host, port)


def manage(context: typer.Context) -> None:
    """Run one of Django's commands."""
    from django.core.management import execute_from_command_line  # noqa: PLC0415

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line(["replication-wizard manage", *context.args])
