"""The server is killed, workers and all, in the middle of saves."""

import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tools.bench.common import report
from tools.http_client import HttpClient, first_admin
from tools.stress.installation import Installation

KILLS = 20
WRITERS = 6
EDITS = {f"k{number}": "1" for number in range(50)}
# Counts each part of a save, for every configuration. A whole save has one of each.
PARTS_OF_EACH_SAVE = """
SELECT c.name,
  (SELECT count(*) FROM library_revision r WHERE r.id = c.head_id AND r.stored LIKE '%k49%}'),
  (SELECT count(*) FROM library_grant g WHERE g.configuration_id = c.id AND g.recency = c.head_id),
  (SELECT count(*) FROM accounts_auditevent a
    WHERE a.kind = 'saved' AND a.target_configuration = c.id)
FROM library_configuration c
"""


def _save_until_killed(client: HttpClient, url: str, prefix: str) -> list[str]:
    """Return the names of the saves that the server acknowledged."""
    acknowledged = []
    for count in range(1000):
        name = f"{prefix}n{count}"
        try:
            reply = client.save(name, EDITS, url=url)
        except (OSError, HTTPException):
            break
        if reply.status == 302:
            acknowledged.append(name)
    return acknowledged


def run(installation: Installation) -> None:
    with installation.server() as server:
        admin = first_admin(server)
    chance = random.Random(1)
    acknowledged: set[str] = set()
    for kill in range(KILLS):
        with installation.server() as server, ThreadPoolExecutor(WRITERS) as pool:
            writers = [
                pool.submit(_save_until_killed, admin, server.url, f"k{kill}w{number}")
                for number in range(WRITERS)
            ]
            time.sleep(chance.uniform(0.6, 1.2))
            os.killpg(server.process.pid, signal.SIGKILL)
            for writer in writers:
                acknowledged.update(writer.result())
    _report_outcome(installation, acknowledged)


def _report_outcome(installation: Installation, acknowledged: set[str]) -> None:
    stored = set()
    half_written = 0
    for name, *parts in installation.query(PARTS_OF_EACH_SAVE):
        stored.add(name)
        if parts != [1, 1, 1]:
            half_written += 1
    missing = len(acknowledged - stored)
    saves = len(acknowledged)
    report(f"saves acknowledged across {KILLS} kills", str(saves), met=saves > KILLS)
    report("acknowledged saves that are missing", str(missing), met=missing == 0)
    report("half-written saves", str(half_written), met=half_written == 0)
    if not installation.postgres:
        verdict = installation.query("PRAGMA integrity_check")[0][0]
        report("SQLite's integrity check", verdict, met=verdict == "ok")
