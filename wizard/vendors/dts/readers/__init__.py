"""The readers of DTS requests, replies and lone object lists."""

from typing import TYPE_CHECKING

from wizard.core.readers.opened import OpenedFile, OpenedTask, lone_document
from wizard.core.readers.unquote import Source
from wizard.core.vendor import Readers, Vendor
from wizard.sources.languages import Sought
from wizard.vendors.dts.api_names import PULLED_MARK
from wizard.vendors.dts.readers import not_read
from wizard.vendors.dts.readers.fields import Fields
from wizard.vendors.dts.readers.lone_lists import is_object_list
from wizard.vendors.dts.readers.replies import is_reply, read_reply, read_task_list
from wizard.vendors.dts.readers.requests import is_request, read_request

if TYPE_CHECKING:
    from wizard.sources.blocks import Block

SOUGHT = Sought(
    terraform_prefix="alicloud_dts_",
    ros_prefix="ALIYUN::DTS::",
    command=("aliyun", "dts"),
    python_package="alibabacloud_dts",
    actions=(
        "ConfigureDtsJob",
        "ConfigureSubscription",
        "ModifyDtsJob",
        "ModifyDtsJobConfig",
        "ModifyDynamicConfig",
        "ModifySubscription",
        # Those of the older API are only named.
        "ConfigureMigrationJob",
        "ConfigureSynchronizationJob",
        "ConfigureSubscriptionInstance",
        "ModifySynchronizationObject",
        "ModifySubscriptionObject",
    ),
    fragment_names=(
        "reserve",
        "reserved",
        "db_list",
        "job_parameters",
        "parameters",
        "data_check_configure",
    ),
)


class DtsReaders(Readers):
    def read_json(self, vendor: Vendor, source: Source) -> list[OpenedTask] | None:
        product = vendor.product
        value = source.value
        # First, since a database can have any name, also that of a request's field.
        if is_object_list(value):
            objects = product.formats["db-list"]
            return [lone_document(objects, value, source.positions, source.findings)]
        not_read.refuse_json(value)
        if isinstance(value, list):
            return read_task_list(product, source)
        # A Reserve with one stray field of a request is still a Reserve.
        if not isinstance(value, dict) or value.keys() & product.main_format.parameters.keys():
            return None
        fields = Fields(source, value, ())
        fields = fields.nested("body") or fields  # as an SDK returns a reply
        if PULLED_MARK in fields:
            # Imported here, since few files are of this kind.
            from wizard.vendors.dts.readers.pulled import read_pulled  # noqa: PLC0415

            return [read_pulled(product, fields)]
        if is_reply(fields):
            return read_reply(product, fields)
        if is_request(fields):
            return [read_request(product, fields, is_whole_file=True)]
        return None

    def sought_in_code(self) -> Sought:
        return SOUGHT

    def read_blocks(self, vendor: Vendor, blocks: list["Block"]) -> OpenedFile:
        # Imported here, since a JSON file has no use for it.
        from wizard.vendors.dts.readers.code.blocks import read_blocks  # noqa: PLC0415

        return read_blocks(vendor.product, blocks)
