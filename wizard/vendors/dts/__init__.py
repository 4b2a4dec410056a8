"""Alibaba Cloud's Data Transmission Service."""

from wizard.core.exports.plain import JSON, STRING
from wizard.core.vendor import Vendor
from wizard.vendors.dts.api_names import CATALOG
from wizard.vendors.dts.exports import EXPORTS

VENDOR = Vendor(
    id="dts",
    catalog=CATALOG,
    formats=("reserve", "parameters"),
    exports={"reserve": (JSON, STRING, *EXPORTS), "parameters": (JSON, STRING, *EXPORTS)},
)
