"""The commands that need Django, which they import only when they run."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click


def _use_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=8000, type=click.IntRange(0, 65535), help="Default 8000; 0 picks a free one."
)
def serve(host: str, port: int) -> None:
    """Run the web wizard."""
    from wizard.site.server import run  # noqa: PLC0415

    _use_settings()
    os.environ["WIZARD_DEBUG"] = "false"
    # On every interface, the names that people will use cannot be known, unless one is given.
    public, named = (
        os.environ.get(f"WIZARD_{n}", "").strip() for n in ("PUBLIC_URL", "ALLOWED_HOSTS")
    )
    if not named:
        own = f"[{host}]" if ":" in host else host
        os.environ["WIZARD_ALLOWED_HOSTS"] = (
            "*" if host in ("0.0.0.0", "::") and not public else own
        )
    parent, static = os.getpid(), tempfile.mkdtemp(prefix="replication-wizard-static-")
    os.environ["WIZARD_STATIC_ROOT"] = static
    try:
        run(host, port)
    finally:
        if os.getpid() == parent:  # workers leave through here too
            shutil.rmtree(static, ignore_errors=True)


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands."""
    from django.core.management import execute_from_command_line  # noqa: PLC0415

    _use_settings()
    execute_from_command_line(["replication-wizard manage", *arguments])


@contextmanager
def _installation() -> Iterator[None]:
    import django  # noqa: PLC0415

    from wizard.site.backup import BackupError  # noqa: PLC0415
    from wizard.site.database import disconnect, reachable  # noqa: PLC0415

    _use_settings()
    django.setup()
    try:
        with reachable():
            yield
    except (BackupError, OSError) as error:
        sys.exit(f"Error: {error}")
    finally:
        disconnect()


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write everything that is stored to a new FILE. People can go on working."""
    from wizard.site.backup import back_up  # noqa: PLC0415

    with _installation():
        back_up(file)
    click.echo(f"Backed up to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace the data that is there.")
def restore(file: Path, overwrite: bool) -> None:
    """Load a backup, from either database into either."""
    from wizard.site import backup, database  # noqa: PLC0415

    with _installation(), database.alone():
        backup.restore(file, overwrite)
    click.echo(f"Restored from {file}. Everyone signs in again.")
