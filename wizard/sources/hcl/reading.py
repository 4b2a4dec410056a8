"""Finds the resources in a file or, if it has none, a fragment."""

from collections.abc import Iterator
from contextlib import contextmanager

from wizard.sources.blocks import Found
from wizard.sources.files import SourceFile
from wizard.sources.hcl.fragments import fragment_in, lone_value, module_call_notes
from wizard.sources.hcl.limits import TOO_LONG_A_CHAIN, Budget
from wizard.sources.hcl.local_modules import PartFinder
from wizard.sources.hcl.module import Module
from wizard.sources.hcl.module_files import is_override
from wizard.sources.hcl.parsing.bodies import parse_expression
from wizard.sources.hcl.references import References
from wizard.sources.hcl.resources import ResourceReader
from wizard.sources.hcl.syntax import Body
from wizard.sources.languages import Sought
from wizard.sources.values import Spot


def read_body(file: SourceFile, body: Body, sought: Sought) -> Found:
    if file.location and is_override(file.location.path.name):
        return Found([])  # its arguments are checked with the resources that they override
    module = Module(file, body)
    budget = Budget(body.steps, file=file)
    finder = PartFinder(sought)
    with _refusing_long_chains(file):
        parts = finder.parts_in(file, body, module)
        blocks, findings = ResourceReader(module, budget, sought).read(parts)
        references = References(module, budget, is_fragment=True)
        has_own_resource = any(not part.inner for part in parts)
        if not has_own_resource and (fragment := fragment_in(file, body, references, sought)):
            blocks.append(fragment)
        notes = module_call_notes(body, references, sought, finder.followed)
        for called in finder.called:
            references = References(called, budget, is_fragment=True)
            notes += module_call_notes(called.body, references, sought, finder.followed)
    if not finder.has_cycle:  # or each module in it would leave its check to another
        for called in finder.called:
            called.mark_as_called()
    return Found(blocks, (*finder.findings, *findings, *notes))


def read_lone_value(file: SourceFile) -> Found:
    budget = Budget(file=file)
    expression = parse_expression(file, budget)
    references = References(Module(file, Body({}, [])), budget, is_fragment=True)
    with _refusing_long_chains(file):
        return Found([lone_value(expression, references)])


@contextmanager
def _refusing_long_chains(file: SourceFile) -> Iterator[None]:
    """Locals and template files can nest without end, however flat each of them is written."""
    try:
        yield
    except RecursionError:
        raise Spot(file, 0).error("too-large", TOO_LONG_A_CHAIN) from None
