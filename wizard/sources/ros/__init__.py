"""Reads ROS templates in YAML and JSON. Any other YAML is only searched for commands."""

from wizard.sources.blocks import Found
from wizard.sources.files import SourceFile
from wizard.sources.languages import Sought
from wizard.sources.ros import mentions


def read(file: SourceFile, sought: Sought) -> Found:
    commands = mentions.command_notes(file, sought)
    if sought.ros_prefix not in file.text and sought.terraform_prefix not in file.text:
        return Found([], tuple(commands))
    # Imported here, since most YAML files are no template.
    from wizard.sources.ros.template import read_template  # noqa: PLC0415

    found = read_template(file, sought)
    return Found(found.blocks, (*found.findings, *commands))
