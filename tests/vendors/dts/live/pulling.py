"""What the tests of `pull` share."""

import json

from tests.vendors.dts.live.running import run
from tests.vendors.dts.stand_in import REGION


def objects(*names, **members):
    tables = {name: {"name": name, "all": True, **members} for name in names}
    return {"shop": {"name": "shop", "all": False, "Table": tables}}


def add(dts, job_id="job-1", **values):
    """Add a task with two tables, on an instance of its own."""
    usual = {"instance_id": f"dts-{job_id}", "db_list": json.dumps(objects("orders", "items"))}
    return dts.add(id=job_id, **usual | values)


def pull(dts, folder, *options):
    return run(dts, "pull", "--region", REGION, "--out", folder, *options)


def pulled(folder, job_id="job-1"):
    return json.loads((folder / f"{job_id}.json").read_bytes())


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())
