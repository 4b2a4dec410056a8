"""The costliest plans, JSON modules and Kafka Connect files."""

import json
from collections.abc import Callable
from typing import Any

from wizard.core.limits import MAX_FILE_BYTES

JOB = "alicloud_dts_synchronization_job"
ROOM = MAX_FILE_BYTES - 5000
CONNECTOR = "connector.class=MySql\n"


def _written(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def change_of(number: int = 0, kind: str = JOB, **after: Any) -> dict[str, Any]:
    change = {"after": after, "after_unknown": {}, "after_sensitive": {"reserve": True}}
    return {"address": f"{kind}.a[{number}]", "type": kind, "change": change}


def plan_with(*changes: Any, secret: Any = "hunter2", **more: Any) -> str:
    plan = {
        "terraform_version": "1.9.5",
        "variables": {"s": {"value": secret}},
        "resource_changes": changes or [change_of(reserve="{}")],
        "configuration": {"root_module": {"variables": {"s": {"sensitive": True}}}},
    }
    return _written(plan | more)


def _large_real_plan() -> str:
    values = {f"an_attribute_{number}": None if number % 2 else "value" for number in range(30)}
    others = [change_of(number, "alicloud_vswitch", **values) for number in range(2500)]
    resources = [{"address": each["address"], "values": values} for each in others]
    planned = {"root_module": {"resources": resources}}
    return plan_with(*others, change_of(reserve='{"srcSSL":"9"}'), planned_values=planned)


def _nested_modules() -> str:
    resource = {"address": "a", "type": JOB, "values": {"reserve": "{}"}}
    module: dict[str, Any] = {"resources": [*[{"values": {"a": 0}}] * 19_000, resource]}
    for _ in range(58):
        module = {"child_modules": [module]}
    return plan_with(planned_values={"root_module": module})


def _many_attributes() -> str:
    after = {f"a{number}": "x" for number in range(100)}
    return plan_with(*[change_of(number, **after) for number in range(400)])


def _long_addresses() -> str:
    change = change_of(reserve="{}") | {"address": "module.a." * 900}
    return plan_with(*[change] * 400)


def _many_searches() -> str:
    changes = [change_of(number, reserve=_written({"a": "a" * 30_000})) for number in range(100)]
    return plan_with(*changes, secret=[f"aaaa{number}aaaa" for number in range(4000)])


def _module(reserve: Any = "{}", **more: Any) -> str:
    return _written({"resource": {JOB: {"a": {"reserve": reserve}}}} | more)


FILES: dict[str, Callable[[], str]] = {
    "a real plan of 4 MiB": _large_real_plan,
    "a plan with deep modules": _nested_modules,
    "a plan with many attributes": _many_attributes,
    "a plan with long addresses": _long_addresses,
    "a plan with many searches": _many_searches,
    "a plan of tasks": lambda: plan_with(*map(change_of, range(20_000))),
    "a plan of empty changes": lambda: plan_with(*[{}] * 49_000, change_of(reserve="{}")),
    "a plan of small objects": lambda: plan_with(more=[{f"😀{at}": 0} for at in range(199_000)]),
    "a plan of keys": lambda: plan_with(**{f"k{number}": [[], [], []] for number in range(49_000)}),
    "a plan of brackets": lambda: plan_with()[:-1] + ',"a":' + "[" * ROOM,
    "a plan cut off": lambda: plan_with(more=[{f"k{at}": 0} for at in range(199_000)])[:-1],
    "a plan with a long number": lambda: plan_with()[:-1] + ',"a":' + "9" * ROOM + "}",
    "a plan of escapes": lambda: plan_with(change_of(reserve="\n" * (ROOM // 2) + "x")),
    "a plan with one secret all over": lambda: plan_with(
        change_of(reserve="1 " * 10**6), secret="1"
    ),
    "a plan with a secret often": lambda: plan_with(change_of(reserve="1 " * 4900), secret="1"),
    "a plan with a long secret": lambda: plan_with(secret="<😀" * (ROOM // 5)),
    "a plan of equal secrets": lambda: plan_with(secret=[1] * 199_000),
    "a JSON module of locals": lambda: _module(locals={f"k{at}": "x" for at in range(49_000)}),
    "a JSON module of items": lambda: _module([["x"] * 49_000] * 4),
    "a JSON module of templates": lambda: _module("${1}" * (ROOM // 4)),
    "a connector of escapes": lambda: CONNECTOR + "a=" + "\\t" * 250_000,
    "a connector of placeholders": lambda: CONNECTOR + "a=" + "${a}" * 125_000,
    "a connector of open placeholders": lambda: CONNECTOR + "a=" + "${a:" * 125_000,
    "a connector of keys": lambda: CONNECTOR + "".join(f"k{at}=1\n" for at in range(1990)),
    "a connector of blank lines": lambda: CONNECTOR + " \n" * (ROOM // 2),
}
