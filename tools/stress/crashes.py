"""The server is killed, workers and all, in the middle of saves."""

import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tools.bench.common import report
from tools.http_client import Member, first_admin
from tools.stress.installation import Rig

KILLS, WRITERS = 20, 6
# Each part of a save, counted for every configuration. A whole one has 1, 1, 1 and over 50.
PARTS = """
SELECT c.name,
  (SELECT count(*) FROM library_revision r WHERE r.id = c.head_id AND r.stored LIKE '%k49%}'),
  (SELECT count(*) FROM library_grant g WHERE g.configuration_id = c.id AND g.recency = c.head_id),
  (SELECT count(*) FROM accounts_auditevent a
    WHERE a.kind = 'saved' AND a.target_configuration = c.id),
  (SELECT count(*) FROM library_modification m WHERE m.configuration_id = c.id)
FROM library_configuration c
"""


def _save_until_killed(member: Member, url: str, prefix: str) -> list[str]:
    acknowledged = []
    for count in range(1000):
        try:
            if (
                member.save(f"{prefix}n{count}", {f"k{n}": "1" for n in range(50)}, url).status
                == 302
            ):
                acknowledged.append(f"{prefix}n{count}")
        except (OSError, HTTPException):
            break
    return acknowledged


def run(rig: Rig) -> None:
    with rig.server() as server:
        admin = first_admin(server)
    chance, acknowledged = random.Random(1), set[str]()
    for kill in range(KILLS):
        with rig.server() as server, ThreadPoolExecutor(WRITERS) as pool:
            writers = [
                pool.submit(_save_until_killed, admin, server.url, f"k{kill}w{n}")
                for n in range(WRITERS)
            ]
            time.sleep(chance.uniform(0.6, 1.2))
            os.killpg(server.process.pid, signal.SIGKILL)
            acknowledged.update(name for writer in writers for name in writer.result())
    stored = {name: parts for name, *parts in rig.query(PARTS)}
    halves = sum(parts[:3] != [1, 1, 1] or parts[3] < 50 for parts in stored.values())
    lost = len(acknowledged - stored.keys())
    report(
        f"saves acknowledged across {KILLS} kills",
        str(len(acknowledged)),
        len(acknowledged) > KILLS,
    )
    report("acknowledged saves that are missing", str(lost), lost == 0)
    report("half-written saves", str(halves), halves == 0)
    if not rig.postgres:
        ((verdict,),) = rig.query("PRAGMA integrity_check")
        report("SQLite's integrity check", verdict, verdict == "ok")
