"""Every export opens again, and one that creates a task gives that same task."""

import json
import random
from dataclasses import replace

import pytest

from tests.helpers import build_request, facts
from tests.vendors.dts import samples
from tests.vendors.dts.pairs import ACCESS, LISTED, TRACKED
from wizard.core.task_evaluation import evaluate_task
from wizard.operations.build import build
from wizard.operations.check import check_file
from wizard.operations.diff import compare_files
from wizard.operations.opening import open_file, open_task
from wizard.vendors import find_format

RESERVE = find_format("reserve")
COMMANDS = ("aliyun", "terraform", "python")
NASTY = "a'b\"c $HOME ${x} $${y} %{z} \\ `id` $(id) {a,b} 中文 😀"
OBJECTS = {"shop": {"name": "shop", "all": True}}
# For each key that some route requires, a value that the vendor's reference allows.
REQUIRED = {
    "srcInstanceId": "cen-1",
    "destInstanceId": "cen-2",
    "vpcId": "vpc-1",
    "vswitchId": "vsw-1",
}


def listed_routes():
    for source, dest in sorted(LISTED["migration"]):
        yield {"job": "migration", "source": source, "dest": dest}
    for source, dest in sorted(LISTED["one-way"]):
        yield {"job": "sync", "source": source, "dest": dest}
    for source, dest in sorted(LISTED["two-way"]):
        for direction in ("forward", "reverse"):
            two_way = {"two-way": "true", "direction": direction}
            yield {"job": "sync", "source": source, "dest": dest} | two_way
    for source in sorted(TRACKED):
        yield {"job": "tracking", "source": source}


def varied(route):
    """The route with other connections and phases, which are the same on each run."""
    chance = random.Random(json.dumps(route))
    sides = [side for side in ("source", "dest") if side in route]
    more = {f"{side}-access": chance.choice(ACCESS[1:]) for side in sides}
    if route["job"] == "migration":
        more["phases"] = chance.choice(["schema", "full", "schema,full", "full,incremental"])
    return route | more


def valid_values(route):
    """Fill in what the route requires, until nothing is missing."""
    values = {"ourOwnKey": NASTY, "ourPassword": "typed-hunter2"}
    for _ in range(4):
        findings = build(build_request(RESERVE, route, values)).findings
        missing = [each.key for each in findings if each.code == "missing"]
        for key in missing:
            parameter = RESERVE.parameters[key]
            choices = [choice.value for choice in parameter.choices]
            values[key] = REQUIRED.get(key) or parameter.example or (choices or ["1"])[0]
    return values


def exported(kind, route, values, details):
    built = build(build_request(RESERVE, route, values, export=kind, details=details))
    if built.output is None:
        # Terraform has no way for some routes, and says so. The others must have one.
        assert kind == "terraform", built.findings
        assert [each.code for each in built.findings if each.severity == "error"] == ["no-way"]
        return None
    return built.output.text


def assert_comes_back(route, details):
    values = valid_values(route)
    document = json.loads(build(build_request(RESERVE, route, values)).output.text)
    texts = {kind: exported(kind, route, values, details) for kind in COMMANDS}
    for kind, text in texts.items():
        if text is None:
            continue
        task = open_task(text).task
        assert evaluate_task(task).route.values.items() >= route.items(), kind
        assert task.documents.get("db-list") == details.get("db-list"), kind
        assert task.details == {key: details[key] for key in details if key != "db-list"}, kind
        reserve = task.documents["reserve"]
        assert reserve["ourPassword"] == {"$secret": "OUR_PASSWORD"}, kind
        public = {key: reserve[key] for key in reserve if "$secret" not in json.dumps(reserve[key])}
        assert reserve.keys() == document.keys(), kind
        assert public.items() <= document.items(), kind
        # Whichever export it is read from, the task makes the same call.
        again = build(build_request(RESERVE, {}, source=text, export="python"))
        assert again.output.text == texts["python"], kind


@pytest.mark.parametrize("route", list(listed_routes()), ids=lambda route: "-".join(route.values()))
def test_a_new_task_comes_back_from_each_export(route):
    objects = {"0": {"name": "0", "all": True}} if "redis" in route.values() else OBJECTS
    assert_comes_back(route, {})
    assert_comes_back(varied(route), {"name": NASTY, "region": "cn-hangzhou", "db-list": objects})


@pytest.mark.parametrize("kind", COMMANDS)
def test_details_of_every_type_come_back(kind):
    details = {
        "instance-id": "dts-1",
        "source-ip": "10.0.0.1",
        "source-port": "3306",
        "checkpoint": "1700000000",
        "delay-alert": True,
        "delay-seconds": "10",
        "error-alert": False,
        "source-owner": "123",
        "source-role": "-role",
    }
    route = facts("sync mysql:public mysql")
    task = open_task(exported(kind, route, {}, details)).task
    assert task.details == details


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_large_list_comes_back(kind):
    objects = samples.tables(25_000)
    text = exported(kind, facts("sync mysql mysql"), {}, {"db-list": objects})
    assert open_task(text).task.documents["db-list"] == objects


RATE_LIMIT = "incDynamicConfig/dts.datamove.source.bps.max"
ONE_TABLE = json.dumps(samples.tables(1))
CHANGES = [
    ("reserve", {"maxRetryTime": "7200"}, {"maxRetryTime": 7200}),
    ("reserve", {RATE_LIMIT: "1048576"}, {"incDynamicConfig": {RATE_LIMIT[17:]: 1048576}}),
    (
        "parameters",
        {"07/sink.task.number": "9"},
        [{"module": "07", "name": "sink.task.number", "value": 9}],
    ),
    ("db-list", {"db-list": ONE_TABLE}, samples.tables(1)),
]


@pytest.mark.parametrize("kind", COMMANDS)
@pytest.mark.parametrize(("format_id", "values", "sent"), CHANGES)
def test_a_change_opens_with_what_it_sends(kind, format_id, values, sent):
    running = json.dumps(samples.reply(DbObject=json.dumps(samples.tables(2))))
    request = build_request(
        find_format(format_id), {}, values, source=running, change=True, export=kind
    )
    output, findings = build(request)
    if (kind, format_id) == ("terraform", "reserve"):
        assert findings[-1].code == "no-way"
        return
    held = open_file(output.text)[-1].task.documents[format_id]
    assert without_quotes(held) == without_quotes(sent)
    assert check_file(output.text, None, {}).passes(strict=False)
    if kind != "terraform":
        compared = compare_files(open_file(running), open_file(output.text)).tasks[0]
        assert {each.document for each in compared.differences} == {format_id}
        assert len(compared.differences) <= 2  # and none for what the call leaves alone
    if kind != "terraform" and format_id != "db-list":
        again = build(replace(request, source=output.text, values={}))
        assert again.output.text == output.text


def without_quotes(document):
    return json.dumps(document, sort_keys=True).replace('"', "")


@pytest.mark.parametrize("kind", ["json", "string"])
def test_a_document_comes_back(kind):
    route = facts("sync mysql mysql")
    text = build(build_request(RESERVE, route, {"ourOwnKey": NASTY}, export=kind)).output.text
    assert open_task(text).document == samples.RESERVE | {"ourOwnKey": NASTY}
