"""Finds the catalog's files and loads each product once."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from wizard.catalog.conditions import parse_condition
from wizard.catalog.model import Example, Fact, Format, Mirror, Product
from wizard.catalog.parts import read_advice, read_cases, read_choices, tokens_of
from wizard.catalog.tables import build_format

DATA = Path(__file__).parent / "data"
NO_DETAILS = {"title": "Details", "help": "", "every": {}, "group": [], "section": []}


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


@cache
def index() -> dict[str, list[str]]:
    """Each product's format names, so that one product loads without the others."""
    return read_toml(DATA / "index.toml")


@cache
def catalog_version() -> str:
    """Changes whenever any rule or text does."""
    files = b"".join(path.read_bytes() for path in sorted(DATA.rglob("*.toml")))
    return f"{crc32(files):08x}"


def products() -> list[Product]:
    return [product(name) for name in index()]


def formats() -> list[Format]:
    return [fmt for each in products() for fmt in each.formats.values()]


def find_format(name: str) -> Format | None:
    owner = next((owner for owner, names in index().items() if name in names), None)
    return product(owner).formats[name] if owner else None


@cache
def product(name: str) -> Product:
    return build_product(name, read_toml(DATA / name / "product.toml"), read_formats(name))


@cache
def api_names(name: str) -> dict[str, Any]:
    """How the product's API spells routes and details, for its own readers and exports."""
    return read_toml(DATA / name / "api.toml")


def read_formats(name: str) -> dict[str, dict[str, Any]]:
    sources = {fmt: read_format(DATA / name / fmt) for fmt in index()[name]}
    return sources | {"details": read_format(DATA / name / "details") or NO_DETAILS}


def read_format(folder: Path) -> dict[str, Any]:
    """A format's files as one table: lists are joined, in the order of the file names."""
    merged: dict[str, Any] = {}
    for path in sorted(folder.glob("*.toml")):
        for name, value in read_toml(path).items():
            merged[name] = merged.get(name, []) + value if isinstance(value, list) else value
    return merged


def build_product(name: str, data: dict[str, Any], sources: dict[str, dict[str, Any]]) -> Product:
    built = Product(
        id=name,
        title=data["title"],
        vendor=data["vendor"],
        help=data["help"],
        facts={fact["name"]: _fact(fact, data) for fact in data.get("fact", [])},
        headline=read_cases(data["headline"]),
        changes=data.get("changes", True),
        listed=parse_condition(data.get("listed", True)),
        advice=read_advice(data.get("advice", [])),
        examples=tuple(
            Example(each["title"], each["help"], tokens_of(each["route"]))
            for each in data.get("example", [])
        ),
    )
    if "mirror" in data:
        built.mirror = Mirror(**data["mirror"] | {"when": parse_condition(data["mirror"]["when"])})
    built.formats = {fmt: build_format(fmt, built, data, sources) for fmt in sources}
    built.details = built.formats.pop("details")
    return built


def _fact(fact: dict[str, Any], shared: dict[str, Any]) -> Fact:
    parsed: dict[str, Any] = {
        "choices": read_choices(fact["choices"], shared),
        "when": parse_condition(fact.get("when", True)),
        "default": read_cases(fact.get("default", [])),
        "usual": read_cases(fact.get("usual", [])),
    }
    return Fact(**fact | parsed)
