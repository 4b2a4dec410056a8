"""Tidies and judges the value of one parameter."""

from collections.abc import Mapping

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Json, Parameter, first_case
from wizard.core.documents.draft import Draft
from wizard.core.findings import Finding, Fix, ParseError, Problem
from wizard.core.jsontext import compact
from wizard.core.paths import ABSENT
from wizard.core.quoting import MAX_SHOWN
from wizard.core.secrets import holds_secret, names_secret, reference_name, typed_reference
from wizard.core.values import value_type_of


def normalize_value(parameter: Parameter, typed: Json, before: Json, state: State) -> Json:
    """The wire value for what was typed: ABSENT for nothing, and `before` if it says the same."""
    kind = value_type_of(parameter)
    typed = typed_reference(typed)
    if typed is None or typed == "":
        return ABSENT
    if reference_name(typed):
        return typed
    value = kind.normalize(parameter, typed, before)
    if value == "":
        return ABSENT
    if before is ABSENT or kind.display(parameter, before) != kind.display(parameter, value):
        return value
    return value if _problem(parameter, before, state) else before


def is_blank(parameter: Parameter, value: Json, applies: bool | None, required: bool) -> bool:
    """Whether a value that is present says no more than an absent one."""
    kind = value_type_of(parameter)
    if value == "":
        return not applies or (kind.may_be_blank and not required)
    return kind.is_empty(value)


def _problem(parameter: Parameter, value: Json, state: State) -> Problem | None:
    kind = value_type_of(parameter)
    if kind.may_be_blank and reference_name(value):
        return None
    problem = kind.validate(parameter, value, state)
    if parameter.unquoted and parameter.on_wire and not isinstance(value, str):
        return problem or Problem("wrong-type", "Values here are strings.", parameter.unquoted)
    return problem


def validate_value(parameter: Parameter, value: Json, state: State) -> Finding | None:
    problem = _problem(parameter, value, state)
    if problem is None:
        return None
    severity, message = problem.severity, problem.message
    if severity == "error" and parameter.lenient and problem.code != "bad-syntax":
        severity = "warning"
    fixes: tuple[Fix, ...] = ()
    if value is not None and (spelling := _right_spelling(parameter, value, problem, state)):
        typed, wire = spelling
        message = f"{message} Write {wire}."
        fixes = (Fix(f"Use {wire}", {parameter.key: typed}),)
    elif value in ("", None):
        fixes = (Fix("Remove the key", {parameter.key: ""}),)
    return Finding(severity, problem.code, parameter.key, message, fixes)


def _right_spelling(
    parameter: Parameter, value: Json, problem: Problem, state: State
) -> tuple[Json, str] | None:
    """What tidying would have made of a file's value, if that is valid and fit to show."""
    kind = value_type_of(parameter)
    typed = kind.display(parameter, value) if problem.instead is None else problem.instead
    try:
        tidied = kind.normalize(parameter, typed, ABSENT)
    except ParseError:
        return None
    wire = compact(tidied)
    if tidied == "" or wire == compact(value) or len(wire) > 2 * MAX_SHOWN:
        return None
    if parameter.secret or holds_secret(wire) or names_secret(wire):
        return None
    return (
        None if kind.validate(parameter, tidied, state) else (kind.display(parameter, tidied), wire)
    )


def missing_finding(
    parameter: Parameter, draft: Draft, state: State, changes: Mapping[str, Json]
) -> Finding | None:
    if draft.intent == "change" and not any(key in changes for key in parameter.depends_on):
        return None  # the running task has it already
    message = f"Required. {value_type_of(parameter).prompt(parameter, state)}."
    return Finding(
        "error" if draft.intent == "create" else "warning", "missing", parameter.key, message
    )


def unset_finding(parameter: Parameter, value: Json, draft: Draft, state: State) -> Finding | None:
    """For an optional key that is absent, or empty on a route that may not use it."""
    key = parameter.key
    if value == "" and not value_type_of(parameter).may_be_blank:
        return Finding(
            "warning",
            "doubtful-value",
            key,
            "This is empty, which is an error on any route that uses it.",
        )
    stated = key in draft.format.implying and first_case(parameter.start, state)
    if stated and draft.intent == "create":
        message = f"The route calls for {stated}, and the document does not say so."
        return Finding(
            "warning", "incomplete", key, message, (Fix(f"Use {stated}", {key: stated}),)
        )
    return None


def advice_for(parameter: Parameter, state: State) -> Finding | None:
    """The first of the parameter's rules that holds."""
    for rule in parameter.advice:
        if rule.when.holds(state):
            return Finding(rule.severity, rule.code, parameter.key, rule.message)
    return None
