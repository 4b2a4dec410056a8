"""The registered vendors. Everything else reaches a vendor through this module."""

from collections.abc import Iterator
from importlib import import_module

from wizard.core.catalog.model import Format, Product
from wizard.core.vendor import Vendor

# Each package defines VENDOR. The pages offer them, and files are tried, in this order.
PACKAGES = [
    "wizard.vendors.dts",
    "wizard.vendors.datafusion",
    "wizard.vendors.huawei",
]


def vendors() -> Iterator[Vendor]:
    """Yield each vendor, importing it only when its turn comes."""
    for package in PACKAGES:
        yield import_module(package).VENDOR


def vendor_ids() -> list[str]:
    return [vendor.id for vendor in vendors()]


def format_ids() -> list[str]:
    return [name for vendor in vendors() for name in vendor.formats]


def products() -> list[Product]:
    return [vendor.product for vendor in vendors()]


def product(vendor_id: str) -> Product:
    for vendor in vendors():
        if vendor.id == vendor_id:
            return vendor.product
    raise LookupError(f"No vendor {vendor_id!r} is registered.")


def formats() -> Iterator[Format]:
    """Yield each format, loading a vendor's catalog only when its turn comes."""
    for vendor in vendors():
        yield from vendor.product.formats.values()


def find_format(name: str) -> Format | None:
    for vendor in vendors():
        if name in vendor.formats:
            return vendor.product.formats[name]
    return None
