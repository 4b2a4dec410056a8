import json

from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.listing import find_task
from wizard.vendors.dts.live.reading import read_task


def test_a_reverse_task_is_found_and_read_whole(dts):
    objects = {"shop": {"name": "shop", "all": True}}
    dts.add(id="there")
    dts.add(
        id="back",
        direction="Reverse",
        reserve={"maxRetryTime": "600"},
        db_list=json.dumps(objects),
        parameters={("07", "sink.task.number"): 8},
    )
    cloud = Cloud(dts.url)

    task = read_task(cloud, find_task(cloud, "cn-hangzhou", "back")).opened.task

    assert task.route.values["direction"] == "reverse"
    assert task.identity["job-id"] == "back"
    assert task.documents == {
        "reserve": {"maxRetryTime": "600"},
        "db-list": objects,
        "parameters": [{"module": "07", "name": "sink.task.number", "value": 8}],
    }
