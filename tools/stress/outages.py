"""The database stops, or its disk fills up, under a running server."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress

from tools.bench.common import report
from tools.http_client import CONFIRM, ROUTE, Member, first_admin
from tools.stress.installation import Rig

SCRIPT = {"etlOperatorCtl": "Y"}


@contextmanager
def _stopped(rig: Rig) -> Iterator[None]:
    """SQLite has no process to stop. Its nearest case is another program that will not let go."""
    if rig.postgres:
        rig.postgres.stop()
        yield
        rig.postgres.start()
        return
    with closing(sqlite3.connect(rig.sqlite)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _filled(rig: Rig) -> Iterator[None]:
    filler = rig.disk / "filler"
    with suppress(OSError), filler.open("wb", buffering=0) as file:
        while file.write(bytes(4096)):
            pass
    yield
    filler.unlink()
    if rig.postgres:  # it may have shut itself down
        rig.postgres.stop()
        rig.postgres.start()


def _trial(rig: Rig, outage: Callable[[Rig], AbstractContextManager[None]]) -> None:
    with rig.server() as server:
        admin, visitor = first_admin(server), Member(server.url)
        with outage(rig):
            # A full disk fails only the save that needs more room than the files already have.
            for count in range(300):
                script = f"e_drop({count}) " + "x" * 5000
                began, failed = (
                    time.monotonic(),
                    admin.save(f"s{count}", SCRIPT | {"etlOperatorSetting": script}),
                )
                if failed.status != 302:
                    break
            said = failed.status == 503 and "The save failed" in failed.text
            report("the save says that it failed, after", f"{time.monotonic() - began:.1f} s", said)
            report("its input is kept", "", said and script in failed.field("_draft"))
            pages = ["/", f"/dts/reserve/?{ROUTE}", f"/dts/reserve/export/?{ROUTE}"]
            working = [visitor.send(page).status == 200 for page in pages]
            working.append(
                "targetTableMode" in visitor.send(pages[-1], {"_download": "aliyun"}).text
            )
            working.append(visitor.send(f"/dts/reserve/check/?{ROUTE}", {}).status == 200)
            report("building and exporting go on, signed out", "", all(working))
            report("and signed in", "", admin.send(pages[1]).status == 200)
        again = {name: failed.field(name) for name in ("_draft", "_key", "memo-name")}
        statuses = [admin.send(CONFIRM, again).status for _ in range(3)]
    stored = rig.query(f"SELECT stored FROM library_revision WHERE name = 's{count}'")
    report(
        "trying again saves it once, with no restart",
        str(statuses),
        len(stored) == 1 and script in stored[0][0],
    )


def stopped(rig: Rig) -> None:
    _trial(rig, _stopped)


def full(rig: Rig) -> None:
    _trial(rig, _filled)
