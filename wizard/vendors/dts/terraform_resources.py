"""What the resources of the alicloud Terraform provider take, for the reader and the export."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from wizard.core.catalog.loader import read_toml
from wizard.vendors.dts.api_names import CATALOG, snake_case


@dataclass(frozen=True, kw_only=True)
class Resource:
    """A type of resource that configures a task. catalog/terraform.toml explains the fields."""

    kind: str
    action: str
    job: str
    sent: tuple[str, ...]
    not_sent: tuple[str, ...]
    accepted: dict[str, list[str]]
    any_case: tuple[str, ...]

    def accepts(self, argument: str, value: str) -> bool:
        """Return whether the provider's validator lets the value pass."""
        if argument not in self.accepted:
            return True
        if argument in self.any_case:
            return value.lower() in [each.lower() for each in self.accepted[argument]]
        return value in self.accepted[argument]


def provider() -> dict[str, Any]:
    return read_toml(CATALOG / "terraform.toml")


@cache
def resources() -> dict[str, Resource]:
    """Return the resources by their type."""
    return {
        kind: Resource(
            kind=kind,
            action=table["action"],
            job=table["job"],
            sent=(*provider()["every"]["sent"], *table["sent"]),
            not_sent=tuple(table["not_sent"]),
            accepted=table["accepted"],
            any_case=tuple(table["any_case"]),
        )
        for kind, table in provider()["resources"].items()
    }


def argument_for(field: str) -> str:
    """Return the provider's name for a field of the request."""
    name: str = provider()["names"].get(field, snake_case(field))
    return name


def field_for(argument: str) -> str:
    """Return a name by which the request's reader knows an argument. It ignores underscores."""
    for field, name in provider()["names"].items():
        if name == argument and name.replace("_", "") != field.lower():
            return str(field)
    return argument
