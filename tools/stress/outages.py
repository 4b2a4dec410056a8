"""The database stops, or its disk fills up, under a running server."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress

from tools.bench.common import report
from tools.http_client import ROUTE, SAVE_PATH, HttpClient, first_admin
from tools.stress.installation import Installation

FORM_PAGE = f"/dts/reserve/?{ROUTE}"
EXPORT_PAGE = f"/dts/reserve/export/?{ROUTE}"

Outage = Callable[[Installation], AbstractContextManager[None]]


@contextmanager
def _stopped_database(installation: Installation) -> Iterator[None]:
    """Stop PostgreSQL. SQLite has no process, so another program holds its lock instead."""
    if installation.postgres:
        installation.postgres.stop()
        yield
        installation.postgres.start()
        return
    with closing(sqlite3.connect(installation.sqlite_file)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _full_disk(installation: Installation) -> Iterator[None]:
    filler = installation.disk / "filler"
    with suppress(OSError), filler.open("wb", buffering=0) as file:
        while file.write(bytes(4096)):
            pass
    yield
    filler.unlink()
    if installation.postgres:  # it may have shut itself down
        installation.postgres.stop()
        installation.postgres.start()


def _can_build_and_export(visitor: HttpClient) -> bool:
    for page in ("/", FORM_PAGE, EXPORT_PAGE):
        if visitor.send(page).status != 200:
            return False
    download = visitor.send(EXPORT_PAGE, {"_download": "aliyun"})
    live_check = visitor.send(f"/dts/reserve/check/?{ROUTE}", {})
    return "targetTableMode" in download.text and live_check.status == 200


def _run(installation: Installation, outage: Outage) -> None:
    with installation.server() as server:
        admin = first_admin(server)
        with outage(installation):
            # A full disk fails only the save that needs more room than the files already have.
            for count in range(300):
                name = f"s{count}"
                script = f"e_drop({count}) " + "x" * 5000
                started = time.monotonic()
                reply = admin.save(name, {"etlOperatorCtl": "Y", "etlOperatorSetting": script})
                if reply.status != 302:
                    break
            seconds = time.monotonic() - started
            said_so = reply.status == 503 and "The save failed" in reply.text
            report("the save says that it failed, after", f"{seconds:.1f} s", met=said_so)
            report("its input is kept", "", met=said_so and script in reply.field("_draft"))
            visitor = HttpClient(server.url)
            report(
                "building and exporting go on, signed out", "", met=_can_build_and_export(visitor)
            )
            report("and signed in", "", met=admin.send(FORM_PAGE).status == 200)
        retry_form = {field: reply.field(field) for field in ("_draft", "_key", "memo-name")}
        statuses = [admin.send(SAVE_PATH, retry_form).status for _ in range(3)]
    stored = installation.query(f"SELECT stored FROM library_revision WHERE name = '{name}'")
    saved_once = len(stored) == 1 and script in stored[0][0]
    report("trying again saves it once, with no restart", str(statuses), met=saved_once)


def run_with_stopped_database(installation: Installation) -> None:
    _run(installation, _stopped_database)


def run_with_full_disk(installation: Installation) -> None:
    _run(installation, _full_disk)
