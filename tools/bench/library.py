"""The first page of the list and of the queue, with 10,000 and with 100,000 configurations."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

from tools.bench.common import report
from tools.postgres import postgres


def _measure(database: str, url: str) -> None:
    with TemporaryDirectory() as folder:
        settings = {"WIZARD_DATA_DIR": folder, "DATABASE_URL": url}
        command = [sys.executable, "-m", "tools.bench.library_pages"]
        lines = subprocess.check_output(command, env=os.environ | settings, text=True).splitlines()
    print(f"library on {database}: 10,000 -> 100,000 configurations")
    for page, small, large in (line.split("\t") for line in lines):
        ratio = float(large) / float(small)
        report(f"{page}: {small} -> {large} ms (at most 2)", f"{ratio:.2f}", ratio <= 2)


def run() -> None:
    _measure("SQLite", "")
    with postgres() as server:
        _measure("PostgreSQL", server.url)
