"""Checks one document as it stands."""

from collections.abc import Iterator
from typing import NamedTuple

from wizard.core.catalog.model import Format, Json
from wizard.core.documents.draft import Draft, Evaluation
from wizard.core.documents.evaluate import evaluate
from wizard.core.findings import Finding
from wizard.operations.opening import Opened, OpenError, open_document
from wizard.operations.usage import Facts, check_route, route_for


class Placed(NamedTuple):
    finding: Finding
    line: int
    column: int | None = None

    def as_json(self) -> dict[str, Json]:
        place = {"line": self.line} | ({"column": self.column} if self.column else {})
        return self.finding.as_json() | place


class Report(NamedTuple):
    format: str | None
    findings: list[Placed]

    def passes(self, strict: bool) -> bool:
        failing = ("error", "warning") if strict else ("error",)
        return not any(placed.finding.severity in failing for placed in self.findings)

    def as_json(self) -> dict[str, Json]:
        return {"format": self.format, "findings": [placed.as_json() for placed in self.findings]}


def as_it_stands(opened: Opened, facts: Facts) -> Evaluation:
    route = route_for(opened.format, facts, opened.facts)
    result = evaluate(Draft(opened.format, route, opened=opened.document, intent=None))
    check_route(result.route, facts, whole=False)
    return result


def check_document(data: bytes | str, fmt: Format | None, facts: Facts) -> Report:
    try:
        opened = open_document(data, fmt)
    except OpenError as error:
        return Report(fmt.id if fmt else None, [Placed(error.finding, error.line, error.column)])
    if fmt is None:  # the files of one run may be for several products
        facts = {
            name: value for name, value in facts.items() if name in opened.format.product.facts
        }
    return Report(opened.format.id, sorted(_placed(opened, facts), key=lambda each: each.line))


def _placed(opened: Opened, facts: Facts) -> Iterator[Placed]:
    result = as_it_stands(opened, facts)
    for finding in (*opened.findings, *result.findings):
        yield Placed(finding, opened.line_of(finding.key, result.opened.paths))
