"""Finds the resources in a file or, if it has none, a fragment."""

from collections.abc import Iterator
from contextlib import contextmanager

from wizard.sources.blocks import Found
from wizard.sources.files import SourceFile
from wizard.sources.hcl.fragments import fragment_in, lone_value, module_call_notes
from wizard.sources.hcl.limits import TOO_LONG_A_CHAIN, Budget
from wizard.sources.hcl.module import Module
from wizard.sources.hcl.module_files import is_override
from wizard.sources.hcl.parsing.bodies import parse_expression
from wizard.sources.hcl.references import References
from wizard.sources.hcl.resources import ResourceReader
from wizard.sources.hcl.syntax import Body, Section
from wizard.sources.languages import Sought
from wizard.sources.values import Spot


def read_body(file: SourceFile, body: Body, sought: Sought) -> Found:
    if file.location and is_override(file.location.path.name):
        return Found([])  # its arguments are checked with the resources that they override
    module = Module(file, body)
    budget = Budget(body.steps)
    references = References(module, budget)
    resources = [section for section in body.sections if _is_sought(section, sought)]
    with _refusing_long_chains(file):
        if resources:
            found = ResourceReader(module, budget, sought).read(resources)
        else:
            fragment = fragment_in(file, body, references, sought)
            found = Found([fragment] if fragment else [])
        notes = module_call_notes(body, references, sought)
    return Found(found.blocks, (*found.findings, *notes))


def read_lone_value(file: SourceFile) -> Found:
    budget = Budget()
    expression = parse_expression(file, budget)
    references = References(Module(file, Body({}, [])), budget)
    with _refusing_long_chains(file):
        return Found([lone_value(expression, references)])


def _is_sought(section: Section, sought: Sought) -> bool:
    if section.kind != "resource" or len(section.labels) != 2:
        return False
    return section.labels[0].startswith(sought.terraform_prefix)


@contextmanager
def _refusing_long_chains(file: SourceFile) -> Iterator[None]:
    """Locals and template files can nest without end, however flat each of them is written."""
    try:
        yield
    except RecursionError:
        raise Spot(file, 0).error("too-large", TOO_LONG_A_CHAIN) from None
