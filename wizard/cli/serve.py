"""`serve` and `manage`: the commands that need Django, which they import only when they run."""

import os
import tempfile

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=8000, type=click.IntRange(0, 65535), help="Default 8000; 0 picks a free one."
)
def serve(host: str, port: int) -> None:
    """Run the web wizard."""
    from wizard.site.server import run  # noqa: PLC0415

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    os.environ["WIZARD_DEBUG"] = "false"
    # On every interface, the names that people will use for this machine cannot be known.
    os.environ.setdefault("WIZARD_ALLOWED_HOSTS", "*" if host in ("0.0.0.0", "::") else host)
    os.environ["WIZARD_STATIC_ROOT"] = tempfile.mkdtemp(prefix="replication-wizard-static-")
    run(host, port)


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands."""
    from django.core.management import execute_from_command_line  # noqa: PLC0415

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line(["replication-wizard manage", *arguments])
