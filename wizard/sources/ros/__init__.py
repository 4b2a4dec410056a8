"""Reads ROS templates in YAML and JSON. Any other YAML is only searched for commands."""

from wizard.sources.blocks import Found
from wizard.sources.files import SourceFile
from wizard.sources.languages import Sought
from wizard.sources.ros import mentions


def read(file: SourceFile, sought: Sought) -> Found:
    commands = mentions.command_notes(file, sought)
    found = _found_in(file, sought)
    return Found(found.blocks, (*found.findings, *commands))


def _found_in(file: SourceFile, sought: Sought) -> Found:
    # The readers are imported here, since most YAML files are no template.
    if sought.ros_prefix in file.text or sought.terraform_prefix in file.text:
        from wizard.sources.ros.template import read_template  # noqa: PLC0415

        return read_template(file, sought)
    if documents := mentions.documents_named(file.text, sought):
        from wizard.sources.ros.fragments import read_fragment  # noqa: PLC0415

        return read_fragment(file, documents)
    return Found([])
