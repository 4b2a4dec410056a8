"""Functions that read another file of the repository, or fill in a template."""

from dataclasses import replace

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.sources.files import OUTSIDE, SourceFile, UnreadableError
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError
from wizard.sources.hcl.functions.call import Call
from wizard.sources.hcl.parsing.bodies import parse_template
from wizard.sources.inner_text import InnerText
from wizard.sources.values import Scalar, Value, written_at

STEPS_TO_OPEN = 200
MAX_PATH_LENGTH = 1000


def file(call: Call) -> Value:
    source = _drawn_on(call)
    return written_at(source, 0, len(source.text))


def fileexists(call: Call) -> Value:
    try:
        _read(call)
    except UnreadableError:
        raise UnknownError from None  # an earlier step of the pipeline may write it
    return Scalar(True, call.spot)


def templatefile(call: Call) -> Value:
    return _filled_in(_drawn_on(call), call)


def templatestring(call: Call) -> Value:
    return _filled_in(InnerText(call.known_string(0)), call)


def _filled_in(source: SourceFile, call: Call) -> Value:
    names = {name: member.value for name, member in call.members(1).items()}
    try:
        template = parse_template(source, call.budget)
    except OpenError as error:
        if error.finding.code == "too-large":
            raise
        raise EvaluationError(error.finding) from None
    return replace(call.scope, names=names, sees_module=False).value_of(template)


def _drawn_on(call: Call) -> SourceFile:
    trace = call.scope.references.trace
    try:
        source = _read(call)
    except UnreadableError as error:
        text = Message("The file that is named here is not checked: {cause}.", cause=error.cause)
        trace.report(Finding("warning", "not-checked", "", text), call.spot)
        raise UnknownError from None
    trace.files.add(source)
    return source


def _read(call: Call) -> SourceFile:
    """Return the file that the first argument names, from the module's folder."""
    name = call.text(0)
    location = call.scope.references.module.location
    if location is None or len(name) > MAX_PATH_LENGTH:
        raise UnknownError
    if name.startswith("~"):
        raise UnreadableError(OUTSIDE)
    path = location.path.parent / name
    repository = location.repository
    call.budget.spend(STEPS_TO_OPEN, call.spot)
    source = repository.kept((__name__, path), lambda: repository.read(path))
    call.budget.spend_on_text(len(source.text), call.spot)
    return source


FUNCTIONS = {
    "file": file,
    "fileexists": fileexists,
    "templatefile": templatefile,
    "templatestring": templatestring,
}
