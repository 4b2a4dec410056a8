"""Functions that read another file of the repository, or fill in a template."""

import os
import re
from dataclasses import replace
from typing import TYPE_CHECKING

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.sources.files import OUTSIDE, SourceFile, UnreadableError
from wizard.sources.hcl.evaluation.types import converted
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError
from wizard.sources.hcl.functions.call import Call
from wizard.sources.hcl.parsing.bodies import parse_template
from wizard.sources.hcl.syntax import Attributes, FunctionCall, Name
from wizard.sources.inner_text import InnerText
from wizard.sources.values import Map, Member, Scalar, Spot, Value, written_at

if TYPE_CHECKING:
    from wizard.sources.hcl.evaluation.scope import Scope

STEPS_TO_OPEN = 200
MAX_PATH_LENGTH = 1000
# Anything else may be a document or a secret that was put in the place of a path.
PLAIN_PATH = re.compile(r"[\w ./~-]{1,200}")
MARK_IS_KEPT = Finding(
    "warning",
    "bad-syntax",
    "",
    Message(
        "This file starts with a byte-order mark. Terraform's file() keeps it, and JSON must not "
        "have one. Save the file as UTF-8 without that mark."
    ),
)


def file(call: Call) -> Value:
    source = _drawn_on(call)
    if source.has_byte_order_mark:
        call.scope.references.trace.report(MARK_IS_KEPT, Spot(source, 0))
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


def template_file(data: Attributes, scope: "Scope", spot: Spot) -> Map | None:
    """Return what the data source of this name gives, if that is known."""
    if "template" not in data:
        return None
    template = scope.value_of(data["template"].expression)
    if "count" in data or "for_each" in data:
        return None
    given = scope.value_of(data["vars"].expression) if "vars" in data else Map({}, spot)
    map_of_strings = FunctionCall("map", [Name("string", spot)], False, spot)
    try:
        variables = converted(given, map_of_strings, scope)
        rendered = templatestring(Call([template, variables], spot, scope))
    except (UnknownError, EvaluationError):
        return None
    return Map({"rendered": Member(spot, rendered)}, spot)


def _filled_in(source: SourceFile, call: Call) -> Value:
    names = {name: member.value for name, member in call.members(1).items()}
    try:
        template = parse_template(source, call.budget)
    except OpenError as error:
        if error.finding.code == "too-large":
            raise
        raise EvaluationError(error.finding) from None
    return replace(call.scope, names=names, sees_module=False, is_template=True).value_of(template)


def _drawn_on(call: Call) -> SourceFile:
    trace = call.scope.references.trace
    try:
        source = _read(call)
    except UnreadableError as error:
        name = call.text(0)
        path = os.path.normpath(name) if PLAIN_PATH.fullmatch(name) else "…"
        text = Message("The file {path} is not checked: {cause}.", path=path, cause=error.cause)
        trace.report(Finding("warning", "not-checked", "", text), call.spot)
        raise UnknownError from None
    trace.files.add(source)
    return source


def _read(call: Call) -> SourceFile:
    """Return the file that the first argument names, from the root module's folder."""
    name = call.text(0)
    location = call.scope.references.root.location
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
