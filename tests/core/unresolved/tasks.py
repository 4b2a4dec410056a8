"""Tasks on many routes, and every way to put a stand-in into one."""

import json
from dataclasses import replace

from tests.core.documents.random_tasks import FORMS, Maker
from tests.helpers import facts
from wizard.core.documents.draft import Draft
from wizard.core.documents.evaluate import evaluate
from wizard.core.route import make_route
from wizard.core.task import Task
from wizard.core.task_evaluation import evaluate_task
from wizard.vendors import find_format

X = "<unresolved var.x>"
OTHERS = {"<unresolved var.more>": "<unresolved var.more>"}


def task_of(route, intent=None, details=None, identity=None, **documents):
    documents = {name.replace("_", "-"): document for name, document in documents.items()}
    product = find_format(next(iter(documents))).product
    return Task(
        route=make_route(product, facts(route)),
        intent=intent,
        documents=documents,
        details=details or {},
        identity=identity or {},
    )


def found(task):
    """(severity, code, key) of each finding."""
    return [(each.severity, each.code, each.key) for each in evaluate_task(task).findings]


def table(key, **members):
    return {key: {"name": key, "all": True} | members}


def database(key, tables, **members):
    return {key: {"name": key, "all": False, "Table": tables} | members}


def columns(*names, **members):
    return {name: {"name": name, "key": "PRI" if name == "id" else ""} | members for name in names}


SHOP = database(
    "shop",
    table("orders", filter="orders.id > 5", all=False, column=columns("id", "at"))
    | table("items", name="items_2", ddl_op="ct,at", dml_op="i,u,d")
    | table("items_2", name="items_3"),
)
WHOLE = database("crm", table("notes", all=False, column=columns("id")), all=True, name="shop_2")
ADDED = {"customAttachedColumn": {"at": {"name": "at", "value": "dt_now()"}}}
KEYS = {"type": "partition", "primary_key": "id", "part_key": "id"}
SCRIPT = "e_if(op_eq(__TB__, 'orders'), e_set(`at`, `id`))"
WITH_OBJECTS = [
    task_of(
        "sync mysql mysql",
        reserve={"targetTableMode": "0", "etlOperatorCtl": "Y", "etlOperatorSetting": SCRIPT},
        db_list=SHOP | WHOLE,
        data_check={"fullDataCheck": True, "dataCheckDbList": json.dumps(SHOP)},
        details={"region": "cn-hangzhou", "delay-alert": True, "delay-seconds": 10},
    ),
    task_of("sync mysql mysql two-way=true direction=reverse", db_list=database("a", table("b"))),
    task_of(
        "sync mysql mysql",
        reserve={"syncArchitecture": "bidirectional", "conflict": "interrupt"},
        db_list=database("a", table("b", conflict="ignore")),
    ),
    task_of(
        "sync mysql kafka",
        reserve={"destTopic": "t", "destKafkaPartitionKey": "columns"},
        db_list=database(
            "订单", table("b", name="t", all=False, column=columns("id", sharedKey=True))
        )
        | database("c", table("d", name="t", filter="id > 1"), all=True, name="t"),
    ),
    task_of(
        "migration mysql adb-mysql",
        db_list=database(
            "a",
            table("b", all=False, column=columns("id"), **KEYS | {"part_key": "at"}, **ADDED)
            | table("c", type="dimension", primary_key="id"),
        ),
    ),
    task_of(
        "sync mysql elasticsearch",
        db_list=database(
            "a", table("b", index="i") | table("c", name="b", index="j"), shard=5, time_zone="+8:00"
        ),
    ),
    task_of(
        "sync sqlserver mysql",
        reserve={"src.sqlserver.schema.mapper.mode": "schema.table"},
        db_list=database("a", table("[x].[b]", srcSchema="x") | table("[y].[b]", srcSchema="y")),
    ),
    task_of("migration oracle postgresql", db_list=database("HR", table("JOBS"))),
    task_of("sync redis:ecs redis:ecs", db_list={"0": {"name": "1", "all": True}}),
    task_of("tracking mysql", db_list=database("a", table("b")), identity={"region": "cn-x"}),
    task_of(
        "source=mysql",
        datafusion={
            "source.connector.database.ssl.mode": "required",
            "source.connector.database.useSSL": "true",
            "source.connector.max.batch.size": "9000",
            "source.connector.max.queue.size": "9001",
        },
    ),
]


def random_tasks(seeds):
    """Tasks of one document, with the values that its route requires."""
    for format_id, route in FORMS:
        for seed in seeds:
            maker = Maker(format_id, route, seed)
            document = evaluate(Draft(maker.format, maker.route, maker.edits(12))).document
            yield Task(route=maker.route, intent=None, documents={format_id: document})


def with_a_stand_in(task):
    """Yield the task with a stand-in at each of its places in turn."""
    for name, document in task.documents.items():
        for changed in _variants(document):
            if not isinstance(changed, str) or find_format(name).whole:
                yield replace(task, documents={**task.documents, name: changed})
    for part in ("details", "identity"):
        for changed in _variants(dict(getattr(task, part))):
            if isinstance(changed, dict):
                yield replace(task, **{part: changed})


def _variants(value):
    yield X
    if isinstance(value, dict) and value:
        yield OTHERS
        for key, member in value.items():
            rest = {name: each for name, each in value.items() if name != key}
            yield rest | OTHERS
            yield rest | {X: member}
            yield rest | {key[:2] + X: member}
            for changed in _variants(member):
                yield value | {key: changed}
    elif isinstance(value, list):
        yield [X]
        for at, item in enumerate(value):
            for changed in _variants(item):
                yield [*value[:at], changed, *value[at + 1 :]]
    elif isinstance(value, str) and value.startswith(("{", "[{")):
        yield from map(json.dumps, _variants(json.loads(value)))
    elif isinstance(value, str):
        yield value[: len(value) // 2] + X
