"""Reads Terraform's resources, and works out their arguments as Terraform would.

`parsing` turns text into `syntax`, `evaluation` and `functions` turn that into values, and
`module` finds the locals and variables of the other files in the folder. `local_modules` follows
the calls of other folders.
"""

# Most files show no sign of a task, and then the rest of the package is never imported.
# ruff: noqa: PLC0415

import re

from wizard.core.readers.opened import OpenError
from wizard.sources.blocks import Found
from wizard.sources.files import SourceFile
from wizard.sources.hcl.module_sources import local_sources_in
from wizard.sources.languages import Sought
from wizard.sources.values import Map

RESOURCE = re.compile(r'^[ \t]*+resource[ \t]*+"?+([\w-]++)', re.MULTILINE)
ASSIGNMENT = re.compile(r"(?:^|\{)[ \t]*+(\w++)[ \t]*+=", re.MULTILINE)
# A call or a heredoc, after any comments.
LONE_VALUE = re.compile(r"(?:\s++|(?:#|//)[^\n]*+)*+(?:[a-z0-9]++\(|<<)")


def read(file: SourceFile, sought: Sought) -> Found:
    if LONE_VALUE.match(file.text):
        from wizard.sources.hcl.reading import read_lone_value

        return read_lone_value(file)
    kinds = RESOURCE.findall(file.text)
    has_resource = any(kind.startswith(sought.terraform_prefix) for kind in kinds)
    has_resource = has_resource or calls_sought_module(file, sought)
    if not has_resource and not _assigns_a_document(file, sought):
        return Found([])

    from wizard.sources.hcl.module_files import body_of
    from wizard.sources.hcl.reading import read_body

    try:
        body = body_of(file)
    except OpenError:
        if has_resource or not kinds:
            raise
        return Found([])  # it is about other resources, and no business of ours
    return read_body(file, body, sought)


def read_json_module(file: SourceFile, tree: Map, sought: Sought) -> Found:
    """Read a .tf.json file, whose JSON is `tree`."""
    from wizard.sources.hcl.json_syntax import body_of_module
    from wizard.sources.hcl.reading import read_body

    return read_body(file, body_of_module(tree), sought)


def calls_sought_module(file: SourceFile, sought: Sought) -> bool:
    """Return whether the file may call a local module that has a sought resource."""
    if file.location is None or not local_sources_in(file.text):
        return False

    from wizard.sources.hcl.local_modules import may_call_sought

    return may_call_sought(file, sought)


def _assigns_a_document(file: SourceFile, sought: Sought) -> bool:
    if not any(name in file.text for name in sought.fragment_names):
        return False
    return any(match[1] in sought.fragment_names for match in ASSIGNMENT.finditer(file.text))
