"""Tells the language of a file. Each language's parser is imported only when it is needed."""

import re
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING, Literal, NamedTuple

from wizard.core.catalog.model import Json
from wizard.sources.files import SourceFile

if TYPE_CHECKING:
    from wizard.sources.blocks import Found

# Each is a package here, whose `read(file, sought)` returns what it found or raises OpenError.
Language = Literal["hcl", "terraform_json", "ros", "shell", "python"]

BY_ENDING: dict[str, Language] = {
    ".tf": "hcl",
    ".tofu": "hcl",
    ".tfvars": "hcl",
    ".hcl": "hcl",
    ".tf.json": "terraform_json",
    ".tofu.json": "terraform_json",
    ".tfstate": "terraform_json",
    ".tfvars.json": "terraform_json",
    ".yml": "ros",
    ".yaml": "ros",
    ".sh": "shell",
    ".bash": "shell",
    ".zsh": "shell",
    ".py": "python",
}
BY_START: dict[re.Pattern[str], Language] = {
    re.compile(r"#![^\n]{0,100}python"): "python",
    re.compile(r"#![^\n]{0,100}\b(?:ba|da|k|z)?sh\b"): "shell",
    # A plan or a state. It may be past the limits for JSON, since most of it is never read.
    re.compile(r'\A[^{]{0,2000}+\{[^{]{0,100}"terraform_version"'): "terraform_json",
}


class Sought(NamedTuple):
    """What a vendor looks for in code."""

    terraform_prefix: str  # of the types of its resources
    ros_prefix: str
    command: tuple[str, str]  # the program, and its first argument
    python_package: str  # the start of its name
    actions: tuple[str, ...]  # of the command; in Python, the class ACTIONRequest
    fragment_names: tuple[str, ...]  # the arguments that hold documents, as Terraform names them


def folded(name: str) -> str:
    """Return a name as it is in any tool's spelling: DbList, db_list and db-list are one."""
    return name.lower().replace("_", "").replace("-", "")


def language_by_name(file: SourceFile) -> Language | None:
    """Return the language that the file's name, or its start, declares."""
    if file.location:
        name = file.location.path.name.lower()
        for ending, language in BY_ENDING.items():
            if name.endswith(ending):
                return language
    for pattern, language in BY_START.items():
        if pattern.match(file.text):
            return language
    return None


def language_of_json(value: Json) -> Language | None:
    """Return the language of JSON that is a template, a plan or a module."""
    if not isinstance(value, dict):
        return None
    if "ROSTemplateFormatVersion" in value or isinstance(value.get("Resources"), dict):
        return "ros"
    # One resource that was cut from a template, with or without its logical ID.
    if any(_is_ros_resource(each) for each in (value, *islice(value.values(), 3))):
        return "ros"
    if "terraform_version" in value or "planned_values" in value or "resource_changes" in value:
        return "terraform_json"
    if isinstance(value.get("resource"), dict | list):
        return "terraform_json"
    return None


def _is_ros_resource(value: Json) -> bool:
    kind = value.get("Type") if isinstance(value, dict) else None
    return isinstance(kind, str) and kind.startswith("ALIYUN::")


def read(file: SourceFile, language: Language, sought: Sought) -> "Found":
    found: Found = import_module(f"wizard.sources.{language}").read(file, sought)
    return found
