"""The costly requests that carry code, or the task that was opened from it."""

from collections.abc import Iterator
from urllib.parse import urlencode

from tools.stress.cost import (
    code_hcl,
    code_layers,
    code_python,
    code_ros,
    code_shell,
    code_terraform_json,
)
from tools.stress.cost.documents import SYNC
from tools.stress.cost.requests import Request, api_call, form, upload
from wizard.core.catalog.model import Json
from wizard.core.jsontext import compact
from wizard.core.limits import MAX_LISTED_OBJECTS
from wizard.core.stand_ins import stand_in
from wizard.core.task_resolving import MAX_GIVEN_AT_ONCE

FILES_BY_GROUP = {
    "code: HCL": code_hcl.FILES,
    "code: Terraform's JSON": code_terraform_json.FILES,
    "code: ROS": code_ros.FILES,
    "code: shell": code_shell.FILES,
    "code: Python": code_python.FILES,
    "code: real files": code_layers.REAL_FILES,
    "code: after the parser": code_layers.HOSTILE_FILES,
}
# One of each language.
SMALL_FILES = (
    'resource "alicloud_dts_synchronization_job" "a" { reserve = jsonencode({}) }',
    '{"terraform_version": "1.9.5", "resources": [{"type": "alicloud_dts_migration_job"}]}',
    "Type: ALIYUN::DTS::SynchronizationJob2\nProperties:\n  DtsJobName: a",
    "aliyun dts ConfigureDtsJob --Reserve {}",
    "from alibabacloud_dts20200101 import models\nmodels.ConfigureDtsJobRequest(reserve='{}')",
)


def checked(name: str, text: str) -> Request:
    return api_call("check", {"document": text}, name)


def on_pages(name: str, text: str) -> Iterator[Request]:
    yield upload(f"Start, {name}", "/", {"document-file": text})
    # Tables and variables are named t0, t1 and so on, so this renames each of them.
    other = text
    for digit in "0123456789":
        other = other.replace(f"t{digit}", f"u{digit}")
    yield upload(f"Compare, {name}", "/diff/", {"before-file": text, "after-file": other})


def with_given_values() -> Iterator[Request]:
    """Yield requests that fill stand-ins which stand in every table of the longest list."""
    for count in (1, MAX_GIVEN_AT_ONCE):
        names = [f"v{number}" for number in range(count)]
        tables = _tables_named_by(names)
        for kind, value in (("a word", "a"), ("an object", compact(dict.fromkeys("abcdefgh", 1)))):
            name = f"{kind} for {count} of them"
            values = {stand_in(each): value for each in names}
            body = {"format": "db-list", "route": SYNC, "from": compact(tables), "set": values}
            yield api_call("build", body, name)

            lists = {"baselines": {"db-list": tables}, "opened": {"db-list": tables}}
            fields = {f"_value:{each}": value for each in names}
            fields["_draft"] = compact({"id": "a", "intent": "change"} | lists)
            yield form(f"edit, {name}", f"/dts/db-list/?{urlencode(SYNC)}", fields)


def _tables_named_by(names: list[str]) -> Json:
    tables = {}
    for number in range(MAX_LISTED_OBJECTS - 1):
        tables[f"t{number}"] = {"name": stand_in(names[number % len(names)]), "all": True}
    return {"shop": {"name": "shop", "all": False, "Table": tables}}
