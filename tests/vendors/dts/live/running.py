"""Runs `pull`, `drift` and `apply` in the test's own process, against the stand-in."""

from click.testing import CliRunner

from wizard.accounts.actions import create_token
from wizard.cli.main import app


def run(dts, *arguments, env=None):
    """Return click's result, with `exit_code`, `stdout` and `stderr`."""
    words = [*map(str, arguments), "--endpoint", dts.url]
    return CliRunner().invoke(app, words, env=env, catch_exceptions=False)


def as_person(live_server, person, team=None):
    """Return the `env` with which a command reaches the wizard. It needs `committed_cast`."""
    token = create_token(actor=person, name="test", team=team)
    return {"WIZARD_URL": live_server.url, "WIZARD_TOKEN": token}
