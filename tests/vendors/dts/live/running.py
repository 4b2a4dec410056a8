"""Runs `pull`, `drift` and `apply` in the test's own process, against the stand-in."""

import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from wizard.accounts.actions import create_token
from wizard.cli.main import app

ROOT = Path(__file__).parents[4]
GUARDED = "from tests.vendors.dts.live import guard; guard.install_for_process()\n"


def run(dts, *arguments, env=None):
    """Return click's result, with `exit_code`, `stdout` and `stderr`."""
    words = [*map(str, arguments), "--endpoint", dts.url]
    return CliRunner().invoke(app, words, env=env, catch_exceptions=False)


def run_apart(code, home, *arguments, env=None):
    """Run Python in a process that has no key but those in `env` and `home`, and only loopback."""
    surroundings = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "ALIBABA_CLOUD_ECS_METADATA_DISABLED": "true",
    }
    command = [sys.executable, "-c", GUARDED + code, *map(str, arguments)]
    return subprocess.run(
        command, env=(env or {}) | surroundings, cwd=ROOT, capture_output=True, text=True
    )


def as_person(live_server, person, team=None):
    """Return the `env` with which a command reaches the wizard. It needs `committed_cast`."""
    token = create_token(actor=person, name="test", team=team)
    return {"WIZARD_URL": live_server.url, "WIZARD_TOKEN": token}
