"""One worker's memory over 50,000 live checks, each with new values, across many routes."""

import random
from urllib.parse import urlencode

from tools.bench.common import Connection, report, worker_megabytes
from tools.stress.installation import Rig
from wizard.vendors import product

CHECKS, STEP = 50_000, 10_000


def run(rig: Rig) -> None:
    chance, types = random.Random(1), [c.value for c in product("dts").facts["source"].choices]
    readings = []
    with rig.server(WIZARD_WORKERS="1") as server:
        connection = Connection(server.url)
        for count in range(1, CHECKS + 1):
            route = {"job": "sync", "source": chance.choice(types), "dest": chance.choice(types)}
            draft = f'{{"id":"a","intent":"create","opened":{{"reserve":{{"stray{count}":1}}}}}}'
            form = {
                "_draft": draft,
                "_fields": "reserve",
                "maxRetryTime": count,
                "destTopic": f"t {count}",
            }
            connection.send(
                connection.prepared(f"/dts/reserve/check/?{urlencode(route)}", urlencode(form))
            )
            if count % STEP == 0:
                readings.append(worker_megabytes(server))
    level = readings[-1] - readings[0] < 1
    report(
        "MB after each 10,000 (level within 1)", " ".join(f"{each:.1f}" for each in readings), level
    )
