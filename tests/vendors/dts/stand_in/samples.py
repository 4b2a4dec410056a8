"""Tasks of every kind, as an account might have them."""

import json

from tests.vendors.dts.stand_in.jobs import INCREMENTAL_CODES, REGION, Job, rds

JOB_TYPES = ("SYNC", "SYNC", "MIGRATION", "SYNC", "SUBSCRIBE")
CLASSES = ("small", "medium", "large")


def varied_jobs(count, region=REGION):
    """Return job-1, job-2 and so on. Of every ten, the second is the reverse of the first."""
    return [_job(number, region) for number in range(1, count + 1)]


def _job(number, region):
    job_type = JOB_TYPES[(number - 1) % len(JOB_TYPES)]
    names = ["orders", "customers", *(f"log_{each}" for each in range(number % 4))]
    tables = {name: {"name": name, "all": True} for name in names}
    job = Job(
        id=f"job-{number}",
        instance_id=f"dts-{number}",
        name=f"shop-{number}",
        region=region,
        job_type=job_type,
        job_class=CLASSES[number % len(CLASSES)],
        db_list=json.dumps({"shop": {"name": "shop", "all": False, "Table": tables}}),
        reserve={"maxRetryTime": "7200"},
        lag_ms=95_000 if number % 6 == 0 else 400,
        rows_a_second=number * 37 % 2000,
        service_adds=True,
    )
    if number % 10 == 2:
        job.instance_id = f"dts-{number - 1}"
        job.direction = "Reverse"
        job.source = rds("rm-dest")
        job.dest = rds("rm-source")
    if job_type == "SUBSCRIBE":
        job.dest = {}
        job.reserve = {}
        job.data_types = {"Ddl": True, "Dml": True}
    elif number % 4 == 0:
        job.parameters[INCREMENTAL_CODES[job_type], "sink.task.number"] = 16
    if number % 20 == 19:
        job.status = "Suspending"
    return job
