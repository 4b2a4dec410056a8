"""The Parameters array: names by module and route, defaults, findings and order."""

import json

import pytest

from tests.helpers import built, checked, export_request, verdicts
from wizard.core.documents.fields import list_fields
from wizard.core.exports.base import ExportError
from wizard.core.exports.export import export, exports_for

EITHER = (
    "sink.batch.size.maximum source.connection.idle.second sink.connection.idle.second "
    "sink.task.number"
)
FULL = f"{EITHER} sink.batch.size.minimum"
INC = (
    f"{EITHER} trans.hot.merge.enable sink.batch.enable source.filter.ddl.enable "
    "sink.ignore.failed.ddl trans.size.maximum"
)
SYNC = f"{INC} dts.datamove.record.spouter.writers sink.conflict.strategy"
WRITE_MODE = "sink.worker.type sink.bulk.copy.enable"
SELECTDB = "selectdb.reservoir.group.by.target.schema selectdb.reservoir.timeout.milliseconds"
ENCODING = "source.column.encoding"
MONGO_ID = "source.mongodb.id.type.unique"
HOMES = {
    "03": f"{FULL} {WRITE_MODE} {ENCODING} {MONGO_ID}",
    "04": f"{INC} {SELECTDB} {ENCODING}",
    "07": f"{SYNC} {SELECTDB} {ENCODING}",
    "60": "sink.task.number",
}
MYSQL = "sync mysql mysql"


def new(route, edits=None):
    return built(route, edits, fmt="parameters")


def fields(route):
    return {field["key"]: field for field in list_fields(new(route))}


def entry(key, value):
    module, name = key.split("/")
    return {"module": module, "name": name, "value": value}


def entries(values):
    return [entry(key, value) for key, value in values.items()]


def in_file(document, route=""):
    return checked(document, route, fmt="parameters")


@pytest.mark.parametrize(
    ("route", "modules"),
    [
        ("migration redis redis", {"03": FULL, "04": INC}),
        ("sync redis redis", {"03": FULL, "07": SYNC}),
        ("sync redis redis two-way=true", {"03": FULL, "07": SYNC}),
        ("migration redis redis phases=schema,full", {"03": FULL}),
        ("migration redis redis phases=incremental", {"04": INC}),
        ("sync redis redis phases=schema,incremental", {"07": SYNC}),
        ("migration mysql mysql phases=schema", {}),
        ("tracking oracle", {}),
        ("sync kafka kafka", {"60": "sink.task.number"}),
        ("migration kafka kafka", {"60": "sink.task.number"}),
        ("sync sls clickhouse", {"60": "sink.task.number"}),
        ("sync mysql kafka", {"03": FULL, "07": SYNC}),
        ("sync mysql clickhouse", {"03": FULL, "07": SYNC}),
        ("sync kafka clickhouse", {"03": FULL, "07": SYNC}),
        ("sync mysql mysql", {"03": f"{FULL} {WRITE_MODE}", "07": SYNC}),
        ("migration mysql postgresql", {"03": f"{FULL} {WRITE_MODE}", "04": INC}),
        ("sync mysql polardb-mysql", {"03": FULL, "07": SYNC}),
        ("sync postgresql polardb-pg", {"03": FULL, "07": SYNC}),
        ("sync oracle kafka", {"03": f"{FULL} {ENCODING}", "07": f"{SYNC} {ENCODING}"}),
        ("migration oracle kafka", {"03": f"{FULL} {ENCODING}", "04": f"{INC} {ENCODING}"}),
        ("sync mysql oracle", {"03": FULL, "07": SYNC}),
        ("sync mysql selectdb", {"03": FULL, "07": f"{SYNC} {SELECTDB}"}),
        ("migration mysql selectdb", {"03": FULL, "04": f"{INC} {SELECTDB}"}),
        ("sync mysql doris", {"03": FULL, "07": SYNC}),
        ("sync mongodb kafka", {"03": f"{FULL} {MONGO_ID}", "07": SYNC}),
    ],
)
def test_the_route_decides_the_modules_and_names(route, modules):
    listed = fields(route)
    assert set(listed) == {f"{m}/{name}" for m, names in modules.items() for name in names.split()}
    assert not any(field["required"] for field in listed.values())
    assert new(route).document == []


@pytest.mark.parametrize(("job", "inc"), [("migration", "04"), ("sync", "07")])
def test_defaults(job, inc):
    routes = (f"{job} oracle selectdb", f"{job} mongodb mysql", f"{job} kafka kafka")
    listed = {key: field for route in routes for key, field in fields(route).items()}
    defaults = {key: str(f["default"]).lower() for key, f in listed.items() if "default" in f}
    assert defaults == {
        f"03/{ENCODING}": "default",
        "03/sink.worker.type": "stream",
        "03/sink.bulk.copy.enable": "true",
        "03/sink.batch.size.minimum": "128",
        "03/sink.batch.size.maximum": "1024",
        "03/sink.task.number": "32",
        f"03/{MONGO_ID}": "false",
        f"{inc}/{ENCODING}": "default",
        f"{inc}/source.connection.idle.second": "86400",
        f"{inc}/sink.connection.idle.second": "86400",
        f"{inc}/trans.hot.merge.enable": "false",
        f"{inc}/sink.batch.enable": "false",
        f"{inc}/source.filter.ddl.enable": "false",
        f"{inc}/sink.ignore.failed.ddl": "true",
        f"{inc}/selectdb.reservoir.group.by.target.schema": "false",
        f"{inc}/selectdb.reservoir.timeout.milliseconds": "5000",
        f"{inc}/sink.task.number": "32",
        "60/sink.task.number": "32",
        **({"07/sink.conflict.strategy": "insert"} if job == "sync" else {}),
    }


@pytest.mark.parametrize(
    ("key", "choices"),
    [
        (f"03/{ENCODING}", "default|GB 2312|GBK|GB 18030|UTF-8|UTF-16|UTF-32"),
        (f"07/{ENCODING}", "default|GB 2312|GBK|GB 18030|UTF-8|UTF-16|UTF-32"),
        ("03/sink.worker.type", "stream|batch"),
        ("07/sink.conflict.strategy", "insert|replace"),
    ],
)
def test_choices(key, choices):
    assert fields("sync oracle mysql")[key]["choices"] == choices.split("|")


def test_a_new_array_is_sorted_and_bare():
    edits = {
        "07/trans.size.maximum": "0",
        "07/sink.task.number": "8",
        f"07/{ENCODING}": "GB 2312",
        "07/sink.batch.enable": "true",
        "03/sink.task.number": "16",
        "07/dts.datamove.record.spouter.writers": "4",
    }
    result = new("sync oracle kafka", edits)
    written = {
        "03/sink.task.number": 16,
        "07/dts.datamove.record.spouter.writers": 4,
        "07/sink.batch.enable": True,
        "07/sink.task.number": 8,
        f"07/{ENCODING}": "GB 2312",
        "07/trans.size.maximum": 0,
    }
    assert json.dumps(result.document) == json.dumps(entries(written))
    assert verdicts(result) == []


def test_an_opened_array_keeps_its_order_and_its_quotes():
    values = {"07/sink.task.number": "8", "07/sink.batch.enable": "true", "03/sink.task.number": 4}
    result = in_file(entries(values), MYSQL)
    assert result.document == entries(values)
    assert verdicts(result) == []


@pytest.mark.parametrize(("mode", "bulk"), [("stream", True), ("batch", False)])
def test_the_write_mode_sets_two_entries(mode, bulk):
    result = new(MYSQL, {"03/writeMode": mode})
    written = entries({"03/sink.bulk.copy.enable": bulk, "03/sink.worker.type": mode})
    assert json.dumps(result.document) == json.dumps(written)
    assert verdicts(result) == []


def test_an_empty_array_is_not_exported():
    result = new(MYSQL)
    with pytest.raises(ExportError) as refused:
        export(exports_for(result.format)["json"], export_request(result))
    assert [finding.code for finding in refused.value.findings] == ["empty-document"]


@pytest.mark.parametrize("name", sorted(set(" ".join(HOMES.values()).split())))
def test_a_name_in_a_module_that_does_not_have_it(name):
    # The module of the conflict strategy is inferred.
    severity = "warning" if name == "sink.conflict.strategy" else "error"
    for module, names in HOMES.items():
        found = verdicts(in_file([entry(f"{module}/{name}", 1)]))
        wrong = [verdict for verdict in found if verdict[1] in ("wrong-scope", "unknown-key")]
        assert wrong == ([] if name in names.split() else [(severity, "wrong-scope")]), module


THREADS = entry("07/sink.task.number", 8)


@pytest.mark.parametrize(
    ("document", "code"),
    [
        *(([THREADS | {"module": module}], "unknown-scope") for module in ("05", "7", 7, 60, "")),
        ([THREADS, THREADS], "duplicate"),
        ([THREADS, THREADS | {"value": 9}], "duplicate"),
        *(([{k: v for k, v in THREADS.items() if k != lack}], "bad-shape") for lack in THREADS),
        (["sink.task.number"], "bad-shape"),
        ([entry("07/sink.batch.enable", "maybe")], "not-a-choice"),
        (entries({"03/sink.worker.type": "stream", "03/sink.bulk.copy.enable": False}),
         "contradiction"),
        (entries({"03/sink.worker.type": "batch", "03/sink.bulk.copy.enable": "true"}),
         "contradiction"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("route", ["", MYSQL])
def test_errors_alone_and_inside_reserve(route, document, code):
    assert verdicts(in_file(document, route)) == [("error", code)]
    nested = checked({"modulesExtraConfiguration": document}, route)
    assert [finding.code for finding in nested.errors] == [code]


MINIMUM, MAXIMUM = "03/sink.batch.size.minimum", "03/sink.batch.size.maximum"


@pytest.mark.parametrize(
    ("route", "values", "code"),
    [
        (MYSQL, {"03/sink.worker.type": "batch"}, "incomplete"),
        (MYSQL, {"03/sink.bulk.copy.enable": True}, "incomplete"),
        (MYSQL, {"04/sink.task.number": 8}, "not-applicable"),
        (MYSQL, {"60/sink.task.number": 8}, "not-applicable"),
        ("sync kafka kafka", {"07/sink.task.number": 8}, "not-applicable"),
        (f"{MYSQL} phases=incremental", {"03/sink.task.number": 8}, "not-applicable"),
        (MYSQL, {f"07/{ENCODING}": "GBK"}, "not-applicable"),
        ("", {"04/sink.task.number": 8, "07/sink.task.number": 8}, "contradiction"),
        ("", {"03/sink.task.number": 8, "07/sink.task.number": 9}, None),
        (MYSQL, {MINIMUM: 201, MAXIMUM: 200}, "contradiction"),
        (MYSQL, {MINIMUM: 200, MAXIMUM: 200}, None),
        (MYSQL, {MAXIMUM: 127}, "contradiction"),
        (MYSQL, {MAXIMUM: 128}, None),
        (MYSQL, {MINIMUM: 1024}, None),
        (MYSQL, {MINIMUM: 200, "07/sink.batch.size.maximum": 64}, None),
        (MYSQL, {"07/sink.task.numbr": 8}, "unknown-key"),
        ("sync mysql kafka", {"07/trans.hot.merge.enable": True}, "risky-value"),
        ("migration mysql kafka", {"04/trans.hot.merge.enable": True}, "risky-value"),
        ("sync mysql kafka", {"07/trans.hot.merge.enable": False}, None),
        (MYSQL, {"07/trans.hot.merge.enable": True}, None),
        (MYSQL, {"07/source.filter.ddl.enable": True}, "risky-value"),
        (MYSQL, {"07/source.filter.ddl.enable": False}, None),
        (MYSQL, {"07/sink.ignore.failed.ddl": "true"}, "risky-value"),
        (MYSQL, {"07/sink.ignore.failed.ddl": False}, None),
        ("sync mongodb mongodb", {f"03/{MONGO_ID}": True}, "risky-value"),
        ("sync mongodb mongodb", {f"03/{MONGO_ID}": False}, None),
        (MYSQL, {"07/sink.connection.idle.second": 60, "07/sink.batch.size.maximum": 64}, None),
    ],
)
def test_warnings(route, values, code):
    assert verdicts(in_file(entries(values), route)) == ([("warning", code)] if code else [])


@pytest.mark.parametrize(
    ("route", "key", "hint"),
    [
        (MYSQL, "04/sink.task.number", "07"),
        ("migration mysql mysql", "07/sink.task.number", "04"),
        ("sync kafka kafka", "07/sink.task.number", "60"),
        (MYSQL, "07/sink.task.numbr", "sink.task.number"),
    ],
)
def test_a_warning_names_what_the_route_does_have(route, key, hint):
    [finding] = in_file([entry(key, 8)], route).findings
    assert hint in finding.message
