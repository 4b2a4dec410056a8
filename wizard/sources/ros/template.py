"""Reads a file that names a sought resource, and says what of it could not be read."""

import re
from itertools import islice

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.sources.blocks import Block, Found
from wizard.sources.files import SourceFile
from wizard.sources.languages import Sought, language_by_name
from wizard.sources.ros import mentions
from wizard.sources.ros.json_template import parse_json
from wizard.sources.ros.limits import MAX_FINDINGS
from wizard.sources.ros.parsed import Parsed
from wizard.sources.ros.resources import ResourceReader
from wizard.sources.ros.workspace import read_workspace
from wizard.sources.values import Map, Spot, Unresolved, any_members

JSON_START = re.compile(r'\s*+\{\s*+"')
TRANSFORMS = ("Aliyun::Terraform", "Aliyun::OpenTofu")
# A statement of Jinja or Helm on a line of its own, or a value that starts with a placeholder.
OTHER_TOOLS_SYNTAX = re.compile(r"(?:^[ \t]*+|[:-] )\{[{%#]", re.MULTILINE)
NOT_RENDERED = Finding(
    "warning",
    "not-checked",
    "",
    Message(
        "This file is only YAML once a tool such as Jinja has filled it in, so it is not checked. "
        "Check that tool's output."
    ),
)


def read_template(file: SourceFile, sought: Sought) -> Found:
    terraform = _read_terraform(file, sought)
    if terraform.blocks or sought.ros_prefix not in file.text:
        return terraform
    found = _read_resources(file, sought)
    return Found(found.blocks, (*found.findings, *terraform.findings))


def _read_terraform(file: SourceFile, sought: Sought) -> Found:
    notes = mentions.terraform_notes(file, sought)
    if notes and any(transform in file.text for transform in TRANSFORMS):
        parsed = _parse(file)
        if parsed.error:
            return _not_parsed(file, parsed.error)
        if len(parsed.roots) == 1 and (found := read_workspace(parsed.roots[0], sought)):
            return found
    return Found([], tuple(notes))


def _read_resources(file: SourceFile, sought: Sought) -> Found:
    types = list(mentions.resource_types(file, sought))
    parsed = _parse(file)
    reader = ResourceReader(parsed, sought.ros_prefix)
    for root in parsed.roots:
        reader.read(root)
    findings = reader.errors
    if parsed.error is None:
        unread = (each for each in types if each[1].offset not in reader.types_read)
        blocks = [_unread_block(kind, spot) for kind, spot in islice(unread, MAX_FINDINGS)]
        return Found(reader.blocks + blocks, tuple(findings))
    if reader.blocks:  # the documents before the broken one are whole
        return Found(reader.blocks, (*findings, parsed.error.finding))
    return _not_parsed(file, parsed.error) if types else Found([])


def _parse(file: SourceFile) -> Parsed:
    if not JSON_START.match(file.text):
        return _parse_yaml(file)
    try:
        return parse_json(file)
    except OpenError as error:
        # YAML can be written with braces too, and then allows comments and bare words.
        is_yaml = language_by_name(file) == "ros" and error.finding.code == "bad-syntax"
        return _parse_yaml(file) if is_yaml else Parsed(error=error)


def _parse_yaml(file: SourceFile) -> Parsed:
    from wizard.sources.ros.yaml_template import parse_yaml  # noqa: PLC0415 - PyYAML loads slowly

    return parse_yaml(file)


def _not_parsed(file: SourceFile, error: OpenError) -> Found:
    """Raise the error, unless the file is not meant to be YAML yet."""
    other_syntax = OTHER_TOOLS_SYNTAX.search(file.text)
    if error.finding.code != "bad-syntax" or other_syntax is None:
        raise error
    return Found([], (Spot(file, other_syntax.end() - 2).finding(NOT_RENDERED),))


def _unread_block(kind: str, spot: Spot) -> Block:
    """Return a resource of which only the type is known, such as one of a nested stack."""
    arguments = Map(any_members(Unresolved("Properties", spot)), spot)
    return Block(container="ros", kind=kind, name="", arguments=arguments, spot=spot)
