"""Alibaba Cloud's Data Transmission Service."""

from typing import TYPE_CHECKING

from wizard.core.catalog.model import Json
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.hooks import Rules
from wizard.core.exports.plain import JSON, STRING
from wizard.core.findable import Findable
from wizard.core.messages import Message, Text
from wizard.core.route import Route
from wizard.core.task import Task
from wizard.core.vendor import OwnPage, Vendor
from wizard.vendors.dts import calls, etl_hooks, rules
from wizard.vendors.dts.api_names import CATALOG, REPORTED_JOB
from wizard.vendors.dts.exports import COMMANDS
from wizard.vendors.dts.exports.documents import for_object_list, for_reserve
from wizard.vendors.dts.identity_slips import check_identity
from wizard.vendors.dts.objects.value_type import ObjectList
from wizard.vendors.dts.outdated_details import outdated_details
from wizard.vendors.dts.readers import DtsReaders

if TYPE_CHECKING:
    from wizard.core.list_building import ListBuilder
    from wizard.core.object_lists import ListDescriber
    from wizard.core.rule_settings import ListSettings


def _list_describer(route: Route, source_list: str) -> "ListDescriber":
    # Imported here, since `check` has no use for it.
    from wizard.vendors.dts.objects.describing.describer import DbListDescriber  # noqa: PLC0415

    return DbListDescriber(route, source_list)


def _list_builder() -> "ListBuilder":
    from wizard.vendors.dts.objects.building.builder import DbListBuilder  # noqa: PLC0415

    return DbListBuilder()


def _list_settings(result: Evaluation, source_list: str, baseline: Json) -> "ListSettings":
    from wizard.vendors.dts.objects.for_rules.settings import DbListSettings  # noqa: PLC0415

    return DbListSettings(result, source_list, baseline)


def _objects_on_new_route(task: Task, before: Route, is_mirrored: bool) -> tuple[Task, list[Text]]:
    if not task.source_list and task.product.formats["db-list"] not in task.formats:
        return task, []  # so a task without objects never loads the code for them
    from wizard.vendors.dts.objects.rerouting import objects_on_new_route  # noqa: PLC0415

    return objects_on_new_route(task, before, is_mirrored)


VENDOR = Vendor(
    id="dts",
    catalog=CATALOG,
    formats=("reserve", "parameters", "db-list", "data-check"),
    value_types={"db-list": ObjectList()},
    rules={
        "reserve": Rules(rewrite=etl_hooks.rewrite_script),
        "db-list": Rules(check=rules.check_objects, undo=calls.undo_objects),
        "details": Rules(check=rules.check_region, unknown_key_finding=rules.unknown_request_field),
        "identity": Rules(check=check_identity),
    },
    list_describers={"db-list": _list_describer},
    list_builders={"db-list": _list_builder},
    list_settings={"db-list": _list_settings},
    repeated_in={"data-check": rules.DATA_CHECK_IN_RESERVE},
    reported_facts={"job": REPORTED_JOB},
    check_task=rules.check_task,
    outdated_details=outdated_details,
    documents_on_new_route=_objects_on_new_route,
    readers=DtsReaders(),
    findable=Findable(
        region_key="region",
        job_id_key="job-id",
        instance_id_key="instance-id",
        read_at_key="PulledAt",
    ),
    signs="wizard.vendors.dts.signs.DtsSigns",
    rule_examples="wizard.vendors.dts.rule_examples.EXAMPLES",
    guide="wizard.vendors.dts.tuning.symptoms.GUIDE",
    pages={
        "db-list": OwnPage(Message("Objects"), "wizard.vendors.dts.pages.objects_tab.ObjectsTab")
    },
    commands={
        "apply": "wizard.vendors.dts.commands.apply",
        "drift": "wizard.vendors.dts.commands.drift",
        "pull": "wizard.vendors.dts.commands.pull",
    },
    calls=dict.fromkeys(("reserve", "parameters", "db-list"), calls.calls_for),
    exports={
        "reserve": (for_reserve(JSON), for_reserve(STRING), *COMMANDS),
        "parameters": (JSON, STRING, *COMMANDS),
        "db-list": (for_object_list(JSON), for_object_list(STRING), *COMMANDS),
        "data-check": (JSON, STRING),
    },
)
