"""Starts `replication-wizard serve` on loopback, for the browser tests and the benchmark."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("replication-wizard"))
START_SECONDS = 90
OUR_VARIABLES = ("DJANGO_", "WIZARD_", "DATABASE_URL", "EMAIL_URL")


@dataclass
class Served:
    url: str
    process: subprocess.Popen[bytes]
    log: Path


def environment(folder: Path, **settings: str) -> dict[str, str]:
    """Return the variables for a command on the installation in `folder`, and on no other."""
    variables = {}
    for name, value in os.environ.items():
        if not name.startswith(OUR_VARIABLES):
            variables[name] = value
    variables["WIZARD_DATA_DIR"] = str(folder / "data")
    variables["TMPDIR"] = str(folder)
    return variables | settings


def _wait_for_url(process: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        announcement = re.search(r" is at (http://\S+)/\n", log.read_text())
        if announcement:
            return announcement[1]
        time.sleep(0.05)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


@contextmanager
def served(
    folder: Path, port: int = 0, command: str = COMMAND, **settings: str
) -> Iterator[Served]:
    """Run a server whose data and log are in `folder`."""
    folder.mkdir(exist_ok=True)
    log = folder / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [command, "serve", "--port", str(port)],
            env=environment(folder, **settings),
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        url = _wait_for_url(process, log)
        yield Served(url, process, log)
    finally:
        process.terminate()
        process.wait(40)
