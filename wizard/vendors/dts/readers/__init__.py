"""The readers of DTS requests, replies and lone object lists."""

from wizard.core.readers.opened import OpenedTask, lone_document
from wizard.core.readers.unquote import JsonSource
from wizard.core.vendor import Readers, Vendor
from wizard.vendors.dts.readers import not_read
from wizard.vendors.dts.readers.fields import Fields
from wizard.vendors.dts.readers.lone_lists import is_object_list
from wizard.vendors.dts.readers.replies import is_reply, read_reply, read_task_list
from wizard.vendors.dts.readers.requests import is_request, read_request


class DtsReaders(Readers):
    def read_json(self, vendor: Vendor, source: JsonSource) -> list[OpenedTask] | None:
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
        if is_reply(fields):
            return read_reply(product, fields)
        if is_request(fields):
            return [read_request(product, fields)]
        return None

    def read_text(self, vendor: Vendor, text: str) -> list[OpenedTask] | None:
        not_read.refuse_text(text)
        return None
