"""Small DTS requests and replies, with the fields that the vendor's SDK gives them."""

import json

OBJECTS = {"shop": {"name": "shop", "all": True}}
RESERVE = {"targetTableMode": "0", "triggerMode": "manual"}


def tables(count):
    """A DbList of `count` tables, whose last one has a filter."""
    listed = {f"t{n:05}": {"name": f"t{n:05}", "all": True} for n in range(count)}
    listed[f"t{count - 1:05}"]["filter"] = "is_secret=0"
    return {"shop": {"name": "shop", "all": False, "Table": listed}}


def edited_tables(count):
    """The same, with the first table renamed and the last one's filter removed."""
    objects = tables(count)
    objects["shop"]["Table"]["t00000"]["name"] = "orders"
    del objects["shop"]["Table"][f"t{count - 1:05}"]["filter"]
    return objects


def request(objects=OBJECTS, **more):
    """A ConfigureDtsJob request for a sync between two RDS for MySQL instances."""
    return {
        "RegionId": "cn-hangzhou",
        "DtsJobName": "orders",
        "JobType": "SYNC",
        "StructureInitialization": True,
        "DataInitialization": True,
        "DataSynchronization": True,
        "SourceEndpointInstanceType": "RDS",
        "SourceEndpointEngineName": "MYSQL",
        "SourceEndpointInstanceID": "rm-source",
        "DestinationEndpointInstanceType": "RDS",
        "DestinationEndpointEngineName": "MYSQL",
        "DestinationEndpointInstanceID": "rm-dest",
        "DbList": json.dumps(objects),
        "Reserve": json.dumps(RESERVE),
    } | more


def endpoint(instance, **more):
    return {"EngineName": "MySQL", "InstanceType": "RDS", "InstanceID": instance} | more


def job(job_id="job-1", name="orders", **more):
    """One task, as DescribeDtsJobDetail and DescribeDtsJobs both give it."""
    phases = ("StructureInitialization", "DataInitialization", "DataSynchronization")
    return {
        "DtsJobId": job_id,
        "DtsInstanceID": "dts-1",
        "DtsJobName": name,
        "JobType": "sync",
        "Status": "Synchronizing",
        "MigrationMode": dict.fromkeys(phases, True),
        "SourceEndpoint": endpoint("rm-source"),
        "DestinationEndpoint": endpoint("rm-dest"),
        "DbObject": json.dumps(OBJECTS),
        "Reserved": json.dumps(RESERVE),
    } | more


def reply(**more):
    return {"RequestId": "r", "Success": True} | job(**more)


def list_reply(*jobs):
    return {"RequestId": "r", "TotalRecordCount": len(jobs), "DtsJobList": list(jobs)}


def two_way_list():
    """A two-way sync, whose reverse task has the same name, and a migration."""
    reverse = job("job-2", DtsJobDirection="Reverse", Reserved='{"maxRetryTime": 5}')
    reverse |= {"SourceEndpoint": endpoint("rm-dest"), "DestinationEndpoint": endpoint("rm-source")}
    forward = job(DtsJobDirection="Forward", ReverseJob=reverse)
    migration = job("job-3", "archive", JobType="online", Status="Finished", ReverseJob={})
    return list_reply(forward, migration)


def config_reply(running, default):
    row = {"Module": "07", "Name": "sink.task.number"}
    return {
        "RequestId": "r",
        "Parameters": [row | {"RunningValue": running, "DefaultValue": default}],
    }
