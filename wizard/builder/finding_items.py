"""Findings as the pages list them."""

from collections.abc import Iterable
from typing import NamedTuple

from wizard.builder.links import address
from wizard.core.catalog.model import Format, Product
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.summary import Line, unknown_key_lines
from wizard.core.documents.unresolved_places import named_by_container
from wizard.core.findings import Finding, Fix
from wizard.core.jsontext import compact
from wizard.core.messages import CatalogText, Message, Text
from wizard.core.paths import readable_path
from wizard.core.quoting import shortened
from wizard.core.task_evaluation import TaskEvaluation

# A longer list says how many more there are. They show as these are fixed.
MAX_LISTED = 100


class FixButton(NamedTuple):
    label: Text
    edits: str  # as JSON; for the name `_answer`, the answer
    name: str = ""  # of the button, where it is not the usual one


class Item(NamedTuple):
    severity: str
    title: Text | str
    message: Text
    document: str
    field: str  # the key of the field to link to; empty if the form has none for it
    fixes: list[FixButton]
    is_in_own_page: bool = False  # then `field` is a path, which the vendor's page knows to show


class UnknownKeyRow(NamedTuple):
    line: Line
    severity: str
    fixes: list[FixButton]


class FaultyPart(NamedTuple):
    title: Text
    error_count: int
    url: str  # of the step where it is fixed


def faulty_parts(evaluation: TaskEvaluation, shown: Format) -> list[FaultyPart]:
    """Return the other parts of the task that have a wrong value. An empty field is not one."""
    product = shown.product
    parts = []
    for name, result in evaluation.results.items():
        errors = [error for error in result.errors if error.key and error.code != "missing"]
        if name == shown.id or not errors:
            continue
        if name in product.formats:
            url = address("edit", evaluation.route, result.format)
        else:
            url = address("export", evaluation.route, product.main_format)
        parts.append(FaultyPart(CatalogText(result.format.title), len(errors), url))
    return parts


def fix_buttons(fixes: Iterable[Fix]) -> list[FixButton]:
    buttons = []
    for fix in fixes:
        if fix.answer:
            buttons.append(FixButton(fix.label, compact(fix.answer), name="_answer"))
        else:
            buttons.append(FixButton(fix.label, compact(fix.edits)))
    return buttons


def remove_fix(key: str) -> Fix:
    return Fix(Message("Remove"), {key: ""})


def item_for(result: Evaluation, finding: Finding) -> Item:
    field = result.format.field_key(finding.key)
    is_in_own_page = result.format.id in result.format.product.vendor.pages
    return Item(
        severity=finding.severity,
        title=_title(result.format.product, named_by_container(finding)),
        message=finding.text,
        document=result.format.id,
        field=field if field in result.applicable or is_in_own_page else "",
        fixes=fix_buttons(finding.fixes),
        is_in_own_page=is_in_own_page,
    )


def _title(product: Product, finding: Finding) -> Text | str:
    if not finding.key:
        return Message("Route")
    fmt = product.forms[finding.document]
    if finding.key in fmt.parameters:
        return CatalogText(fmt.parameters[fmt.field_key(finding.key)].label)
    if finding.key == fmt.id:
        return CatalogText(fmt.title)
    return shortened(readable_path(finding.key))


def unknown_key_rows(result: Evaluation) -> list[UnknownKeyRow]:
    """Return a row for each key of the document that no field on the page shows."""
    worst: dict[str, Finding] = {}
    for finding in result.findings:
        worst.setdefault(finding.key, finding)
    rows = []
    for line in unknown_key_lines(result):
        is_a_row_of_a_field = result.format.field_key(line.key) in result.applicable
        if line.key in result.unknown_keys and is_a_row_of_a_field:
            continue
        finding = worst[line.key]
        if finding.code == "unresolved" and finding.fixes:
            continue  # it is no key, but stands for any keys. Its finding has the button
        remove = remove_fix(line.key)
        fixes = fix_buttons([*(fix for fix in finding.fixes if fix != remove), remove])
        rows.append(UnknownKeyRow(line, finding.severity, fixes))
    return rows
