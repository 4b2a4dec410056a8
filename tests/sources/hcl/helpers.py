"""What the tests of HCL share."""

from pathlib import Path

from wizard.core.stand_ins import START
from wizard.sources import hcl
from wizard.sources.files import Repository, SourceFile
from wizard.sources.languages import Sought
from wizard.sources.plain import PlainWriter

SOUGHT = Sought(
    terraform_prefix="acme_copy_",
    ros_prefix="",
    command=("", ""),
    python_package="",
    actions=(),
    fragment_names=("options", "tables"),
)


def resource(body, name="one"):
    return f'resource "acme_copy_job" "{name}" {{\n{body}\n}}\n'


def pasted(text):
    return hcl.read(SourceFile(text), SOUGHT)


def write(folder: Path, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return Repository(folder)


def in_folder(folder, files, name="main.tf"):
    return hcl.read(write(folder, files).read(folder / name), SOUGHT)


def plain(value):
    return PlainWriter().plain(value)


def arguments(found):
    (block,) = found.blocks
    return plain(block.arguments)


def value_of(expression, before=""):
    (block,) = pasted(before + resource(f"a = {expression}")).blocks
    return block.arguments.members["a"].value


def is_unresolved(value):
    return START in str(plain(value))


def places(findings):
    return [(each.severity, each.code, each.line, each.column) for each in findings]
