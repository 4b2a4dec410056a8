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


@dataclass
class Served:
    url: str
    process: subprocess.Popen[bytes]
    log: Path


def environment(folder: Path, **settings: str) -> dict[str, str]:
    """For a command on the installation in `folder`, whatever this shell has set."""
    ours = ("DJANGO_", "WIZARD_", "DATABASE_URL", "EMAIL_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"WIZARD_DATA_DIR": str(folder / "data"), "TMPDIR": str(folder)} | settings


@contextmanager
def served(
    folder: Path, port: int = 0, command: str = COMMAND, **settings: str
) -> Iterator[Served]:
    """A server whose data and log are in `folder`."""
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
        deadline = time.monotonic() + START_SECONDS
        while not (found := re.search(r" is at (http://\S+)/\n", log.read_text())):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.05)
        yield Served(found[1], process, log)
    finally:
        process.terminate()
        process.wait(40)
