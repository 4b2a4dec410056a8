"""Reads a file that names a sought resource, and says what of it could not be read."""

import re
from itertools import islice

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.sources.blocks import Block, Found
from wizard.sources.files import SourceFile
from wizard.sources.inner_text import InnerText
from wizard.sources.languages import Sought, language_by_name
from wizard.sources.ros import mentions
from wizard.sources.ros.json_template import parse_json
from wizard.sources.ros.limits import MAX_FINDINGS, MAX_MENTIONS, MAX_WORKSPACE_FILE_LENGTH
from wizard.sources.ros.parsed import Parsed
from wizard.sources.ros.resources import ResourceReader
from wizard.sources.ros.workspace import read_workspace
from wizard.sources.values import Map, Spot, Unresolved, any_members, joined, made_at, written_at

JSON_START = re.compile(r'\s*+\{\s*+"')
JSON_MEMBER = re.compile(r'\s*+"[\w-]++"\s*+:\s*+(?:\{\s*+"|"[^"\n]*+",)')
TRANSFORM = re.compile(r"Aliyun::(?:Terraform|OpenTofu)")
OTHER_TOOLS_SYNTAX = re.compile(r"\{[{%#]|%\{")  # of Jinja, Helm and Terraform's templatefile()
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
    terraform_notes = mentions.terraform_notes(file, sought)
    if terraform_notes and _wraps_terraform(file):
        parsed = _parse(file)
        if parsed.error:
            return _not_parsed(file, parsed.error)
        return read_workspace(parsed.roots, sought) or Found([], terraform_notes)
    found = _read_resources(file, sought) if sought.ros_prefix in file.text else Found([])
    return Found(found.blocks, (*found.findings, *terraform_notes))


def _wraps_terraform(file: SourceFile) -> bool:
    return len(file.text) <= MAX_WORKSPACE_FILE_LENGTH and bool(TRANSFORM.search(file.text))


def _read_resources(file: SourceFile, sought: Sought) -> Found:
    parsed = _parse(file)
    reader = ResourceReader(parsed, sought.ros_prefix)
    for root in parsed.roots:
        reader.read(root)
    types = mentions.resource_types(file, sought)
    unread = [(kind, spot) for kind, spot in types if spot.place not in reader.types_read]
    if parsed.error is None:
        blocks = [_unread_block(kind, spot) for kind, spot in unread[:MAX_FINDINGS]]
        return Found(reader.blocks + blocks, tuple(reader.errors))
    if reader.types_read:  # the documents before the broken one are whole
        return Found(reader.blocks, (*reader.errors, parsed.error.finding))
    return _not_parsed(file, parsed.error) if unread else Found([])


def _parse(file: SourceFile) -> Parsed:
    try:
        if JSON_START.match(file.text):
            return parse_json(file)
        if JSON_MEMBER.match(file.text):
            return parse_json(_in_braces(file))
    except OpenError as error:
        # YAML can be written with braces and quotes too, and then allows comments and bare words.
        if language_by_name(file) != "ros" or error.finding.code != "bad-syntax":
            return Parsed(error=error)
    return _parse_yaml(file)


def _in_braces(file: SourceFile) -> SourceFile:
    """Return members that were cut from a JSON template as one object."""
    members = written_at(file, 0, len(file.text.rstrip().removesuffix(",")))
    end = Spot(file, len(members.text))
    return InnerText(joined([made_at("{", members.spot), members, made_at("}", end)], members.spot))


def _parse_yaml(file: SourceFile) -> Parsed:
    from wizard.sources.ros.yaml_template import parse_yaml  # noqa: PLC0415 - PyYAML loads slowly

    return parse_yaml(file)


def _not_parsed(file: SourceFile, error: OpenError) -> Found:
    """Raise the error, unless it is at the syntax of a tool that runs before ROS."""
    line = error.finding.line or 1
    for match in islice(OTHER_TOOLS_SYNTAX.finditer(file.text), MAX_MENTIONS):
        place = file.place_at(match.start())
        # The parser may only notice on the next line.
        if error.finding.code == "bad-syntax" and line - 1 <= place.line <= line:
            return Found([], (NOT_RENDERED.at(place),))
    raise error


def _unread_block(kind: str, spot: Spot) -> Block:
    """Return a resource of which only the type is known, such as one of a nested stack."""
    arguments = Map(any_members(Unresolved("Properties", spot)), spot)
    return Block(container="ros", kind=kind, name="", arguments=arguments, spot=spot)
