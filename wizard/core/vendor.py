"""All that the rest of the program knows about a vendor: one object."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from wizard.core.catalog import loader
from wizard.core.catalog.model import Fact, Format, Json, Product
from wizard.core.documents.hooks import Rules
from wizard.core.exports.base import Export
from wizard.core.findings import Finding
from wizard.core.messages import Text
from wizard.core.route import Route
from wizard.core.values.base import ValueType


class Pasted(NamedTuple):
    edits: dict[str, Json]  # empty if a finding is an error
    findings: list[Finding]


class Paste(NamedTuple):
    """Text in the vendor's own notation: a box on the page, and an option of `build`."""

    option: str
    label: Text
    help: Text
    example: str
    read: Callable[[Format, Route, str], Pasted]


@dataclass(frozen=True, kw_only=True, eq=False)
class Vendor:
    id: str  # in addresses and in what is stored, so it never changes
    catalog: Path  # the folder of its TOML files
    formats: tuple[str, ...]  # the main one first; each is a folder in the catalog
    exports: Mapping[str, tuple[Export, ...]]  # by format
    value_types: Mapping[str, ValueType] = field(default_factory=dict)
    rules: Mapping[str, Rules] = field(default_factory=dict)  # by format
    pastes: Mapping[str, Paste] = field(default_factory=dict)  # by format

    @cached_property
    def facts(self) -> dict[str, Fact]:
        """The facts of its routes, which are quick to load."""
        return loader.load_facts(self.catalog)

    @cached_property
    def product(self) -> Product:
        """Its whole catalog, loaded on first use."""
        return loader.load_product(self)

    @cached_property
    def rules_version(self) -> str:
        return loader.rules_version(self.catalog)
