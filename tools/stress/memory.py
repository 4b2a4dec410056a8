"""One worker's memory over 50,000 live checks, each with new values, across many routes."""

import json
import random
from urllib.parse import urlencode

from tools.bench.common import Connection, report, worker_megabytes
from tools.stress.installation import Installation
from wizard.vendors import product

CHECKS = 50_000
MEASURE_EVERY = 10_000


def _check(connection: Connection, route: dict[str, str], count: int) -> None:
    """Send a live check whose keys and values no earlier one had."""
    draft = {"id": "a", "intent": "create", "opened": {"reserve": {f"unknown{count}": 1}}}
    form = {
        "_draft": json.dumps(draft),
        "_fields": "reserve",
        "maxRetryTime": count,
        "destTopic": f"t {count}",
    }
    path = f"/dts/reserve/check/?{urlencode(route)}"
    connection.send(connection.prepared(path, urlencode(form)))


def run(installation: Installation) -> None:
    chance = random.Random(1)
    engines = [choice.value for choice in product("dts").facts["source"].choices]
    readings = []
    with installation.server(WIZARD_WORKERS="1") as server:
        connection = Connection(server.url)
        for count in range(1, CHECKS + 1):
            source = chance.choice(engines)
            dest = chance.choice(engines)
            _check(connection, {"job": "sync", "source": source, "dest": dest}, count)
            if count % MEASURE_EVERY == 0:
                readings.append(worker_megabytes(server))
    growth = readings[-1] - readings[0]
    figures = " ".join(f"{reading:.1f}" for reading in readings)
    report("MB after each 10,000 (level within 1)", figures, met=growth < 1)
