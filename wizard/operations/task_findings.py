"""The findings of one opened task as it is written, each with its place."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from wizard.core.as_it_runs import time_of_reading
from wizard.core.documents.unresolved_places import named_by_container
from wizard.core.findings import Finding
from wizard.core.messages import CatalogText, Message, Sentences
from wizard.core.paths import JsonPath
from wizard.core.quoting import shown, without_values
from wizard.core.readers.opened import OpenedTask
from wizard.core.routine_findings import ADDED, note_on_added_keys
from wizard.core.task_evaluation import TaskEvaluation, evaluate_task
from wizard.core.unresolved import is_note_on
from wizard.operations.usage import (
    Facts,
    facts_known_to,
    refuse_unused_facts,
    route_for,
)

if TYPE_CHECKING:
    from wizard.operations.team_rules import HeldTo, Holding

# Code sends its task itself, so it does not matter what the wizard's own commands would send.
ABOUT_OPENING = ("read-as", "not-sent", "secret-answer", "secret-reference")
CONVERTED = Message(
    "Terraform converts this value to a string, as a type such as map(string) or map(any) does. "
    "Give it a type that keeps it, such as an object type or any."
)


def evaluate_as_written(
    opened: OpenedTask, facts: Facts, holding: "Holding | None" = None
) -> TaskEvaluation:
    """Evaluate an opened task with no intent, on its own route with `facts` laid over that."""
    route = route_for(opened.format, facts, opened.task.route)
    task = replace(opened.task, route=route, intent=None)
    return holding.evaluate(task) if holding else evaluate_task(task)


def placed_findings(
    opened: OpenedTask, facts: Facts, *, must_use_facts: bool, held_to: "HeldTo | None"
) -> list[Finding]:
    known = facts_known_to(opened.task.product, facts)
    holding = held_to.as_written(opened) if held_to else None
    evaluation = evaluate_as_written(opened, known, holding)
    if must_use_facts:
        refuse_unused_facts(evaluation.route, known)
    undeclared = [each.key for each in opened.findings if each.code == "undeclared"]
    placed = []
    for finding in (*opened.findings, *_ignored_facts(opened, facts, known), *evaluation.findings):
        if not finding.document:
            finding = finding._replace(document=opened.format.id)
        if opened.is_in_code and finding.code in ABOUT_OPENING:
            continue
        if is_note_on(finding, undeclared):
            continue  # it is a slip with a warning of its own, and not a value for later
        if finding.code == "missing" and _may_be_absent(opened, finding):
            continue
        if opened.is_in_code and finding.code == "escaped-twice":
            # Opening takes the extra level off. As the code stands, its call fails.
            finding = finding._replace(severity="error")
        if opened.is_sensitive:
            finding = finding._replace(text=without_values(finding.text))
        finding = with_place(finding, opened, evaluation)
        placed.append(named_by_container(finding))
    findings = holding.to_report(placed) if holding else placed
    return _with_added_keys_folded(findings) if time_of_reading(opened) else findings


def _with_added_keys_folded(findings: list[Finding]) -> list[Finding]:
    """Every pulled task has the same few, and a folder would get hundreds of notes."""
    notes = [each for each in findings if each.code == ADDED]
    others = [each for each in findings if each.code != ADDED]
    return [*others, note_on_added_keys(notes)] if notes else findings


def with_place(finding: Finding, opened: OpenedTask, evaluation: TaskEvaluation) -> Finding:
    if finding.line is not None:
        return finding
    result = evaluation.results.get(finding.document)
    paths = result.opened.paths if result else {}
    if finding.code == "wrong-type" and _is_converted(opened, finding, paths):
        finding = finding._replace(text=Sentences([CONVERTED, finding.text]))
    return finding.at(opened.place_of(finding, paths))


def _is_converted(opened: OpenedTask, finding: Finding, paths: Mapping[str, JsonPath]) -> bool:
    if not opened.is_in_code:
        return False
    from wizard.sources.code_source import CodeSource  # noqa: PLC0415 - JSON has no use for it

    source = opened.positions
    return isinstance(source, CodeSource) and source.is_converted(opened.path_of(finding, paths))


def _may_be_absent(opened: OpenedTask, finding: Finding) -> bool:
    """Return whether the task can do without a required key.

    The vendor's own templates leave out a whole document, so the service then gets by without
    those of its keys that have a usual value.
    """
    if opened.is_partial:
        return True
    if not opened.is_in_code or finding.document in opened.places:
        return False
    parameter = opened.task.product.forms[finding.document].parameters.get(finding.key)
    return bool(parameter and parameter.start)


def _ignored_facts(opened: OpenedTask, facts: Facts, known: Facts) -> list[Finding]:
    """The files of one run may be for several products, whose databases differ."""
    product = opened.task.product
    findings = []
    for name, value in facts.items():
        if name in product.facts and name not in known:
            text = Message(
                "{product} has no {value} under “{fact}”, so this file was checked without it.",
                product=CatalogText(product.title),
                value=shown(value),
                fact=CatalogText(product.facts[name].label),
            )
            findings.append(Finding("warning", "route-ignored", "", text))
    return findings
