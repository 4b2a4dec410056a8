"""Pulled files and replies of a task that is behind."""

import json

from tests.vendors.dts import samples
from wizard.operations.opening import open_task
from wizard.vendors.dts.tuning.given_tasks import running_task_of

ROWS = "dts.datamove.source.rps.max"
BYTES = "dts.datamove.source.bps.max"
QUERIES = "dts.datamove.blaster.qps.max"
THREADS = "sink.task.number"
HOT = "trans.hot.merge.enable"
COPYING = {"DataInitializationStatus": {"Status": "Migrating", "Percent": "40"}}


def row(module, name, running, default=None, **terms):
    return {
        "Module": module,
        "Name": name,
        "RunningValue": str(running),
        "DefaultValue": str(running if default is None else default),
        "Modifiable": "true",
        "ForceRestart": "false",
    } | terms


def usual_rows(module="07"):
    return [
        row("03", THREADS, 32, ForceRestart="true"),
        row("03", "sink.batch.size.maximum", 1024),
        row(module, THREADS, 32, ForceRestart="true", CheckingCode="[1-64]"),
        row(module, HOT, "false"),
        row(module, "sink.batch.enable", "false"),
    ]


def engine(name):
    return {"EngineName": name, "InstanceType": "OTHER"}


def pulled(job="SYNC", state=None, reserve=None, rows=None, **more):
    described = samples.job()
    del described["Status"]
    usual_state = {
        "PulledAt": "2026-03-04T05:06:07Z",
        "Status": {"SYNC": "Synchronizing", "MIGRATION": "Migrating", "SUBSCRIBE": "Normal"}[job],
        "DtsJobClass": "small",
        "DelayMilliseconds": 95_000,
        "RowsPerSecond": "500",
        "DataInitializationStatus": {"Status": "Finished"},
        "DataSynchronizationStatus": {"Status": "Migrating"},
    }
    return described | {
        "PulledTask": 1,
        "RegionId": "cn-hangzhou",
        "JobType": job,
        "Reserved": {"targetTableMode": "0"} | (reserve or {}),
        "DbObject": samples.OBJECTS,
        "Parameters": usual_rows("04" if job == "MIGRATION" else "07") if rows is None else rows,
        "State": usual_state | (state or {}),
        **more,
    }


def running(job="SYNC", **options):
    return running_task_of(open_task(json.dumps(pulled(job, **options))))


def config_reply(rows=None):
    return {"RequestId": "r", "Parameters": rows or usual_rows()}
