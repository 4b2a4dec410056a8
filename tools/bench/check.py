"""`check`: one file against importing Django, many files against one, and growth with size."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tools.bench.common import report
from tools.server import COMMAND
from wizard.operations.check import check_file

FILES = 5000
# Twenty keys with a few findings, like the Reserve of a task made in the console.
TYPICAL: dict[str, object] = {
    "targetTableMode": "2",
    "dbListCaseChangeMode": "default",
    "isAnalyzer": False,
    "whitelist.dms.online.ddl.enable": False,
    "sqlparser.dms.original.ddl": True,
    "whitelist.ghost.online.ddl.enable": False,
    "sqlparser.ghost.original.ddl": False,
    "privilegeMigration": True,
    "privilegeDbList": '[{"user":"app","host":"%","oldHost":"%","is_migrate":true}]',
    "definer": False,
    "maxRetryTime": 7200,
    "retry.blind.seconds": 600,
    "srcSSL": "0",
    "destSSL": "1",
    "triggerMode": "manual",
    "autoStartModulesAfterConfig": "none",
    "fullDynamicConfig": {"dts.datamove.source.bps.max": 1048576},
    "srcNetType": "VPC",
    "a2aFlag": "2.0",
    "ourOwnKey": 1,
}


def timed(command: list[str], folder: str) -> tuple[float, float]:
    """Wall milliseconds and peak megabytes."""
    began = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise RuntimeError(f"{command[:3]} failed")
    return (time.perf_counter() - began) * 1000, usage.ru_maxrss * 1024 / 1e6


def in_process(scale: int) -> float:
    """A document of `scale` times the keys, and as many accounts."""
    accounts = [
        {"user": f"u{n}", "host": "%", "oldHost": "%", "is_migrate": True} for n in range(scale)
    ]
    more = {f"ourOwnKey{n}": n for n in range(len(TYPICAL) * (scale - 1))}
    document = TYPICAL | more | {"privilegeDbList": json.dumps(accounts)}
    times = []
    for count in range(15):
        # Fresh names each time, so that no remembered guess flatters the figure.
        text = json.dumps(document, indent=2).replace("ourOwnKey", f"ourOwn{scale}x{count}Key")
        began = time.perf_counter()
        check_file(text, None, {})
        times.append((time.perf_counter() - began) * 1000 / len(text))
    return median(times)


def run() -> None:
    print("check")
    with TemporaryDirectory() as folder:
        names = [f"{number}.json" for number in range(FILES)]
        for number, name in enumerate(names):
            document = TYPICAL | {"maxRetryTime": 2000 + number}
            Path(folder, name).write_text(json.dumps(document, indent=2))
        commands = (
            [COMMAND, "check", names[0]],
            [sys.executable, "-c", "import django.forms, django.db.models"],
        )
        rounds = [[timed(command, folder)[0] for command in commands] for _ in range(15)]
        one, django = (median(times) for times in zip(*rounds, strict=True))
        many, memory = sorted(timed([COMMAND, "check", *names], folder) for _ in range(3))[1]
    report(f"one file (importing Django: {django:.0f} ms)", f"{one:.0f} ms", one <= django)
    report("5,000 files / one file (at most 25)", f"{many / one:.1f}", many <= 25 * one)
    report("5,000 files, peak memory (under 100)", f"{memory:.0f} MB", memory < 100)
    usual = in_process(1)
    for scale in (10, 100):
        growth = in_process(scale) / usual
        report(f"time for each byte at {scale}× the size (at most 1)", f"{growth:.2f}", growth <= 1)
