"""What applies to a route: its fields, and its JSON Schema."""

from collections.abc import Mapping

from wizard.core.catalog.model import Format, Json
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.schema import json_schema
from wizard.core.task import Task
from wizard.core.task_evaluation import evaluate_task
from wizard.operations.given_values import spelt_keys
from wizard.operations.usage import Facts, refuse_partial_route, refuse_unused_facts, route_for


def new_document(fmt: Format, facts: Facts, values: Mapping[str, Json]) -> Evaluation:
    """Evaluate a new document that has `values`, on a route that must be whole."""
    task = Task(route=route_for(fmt, facts), edits={fmt.id: spelt_keys(fmt, values)})
    evaluation = evaluate_task(task, only=fmt)
    refuse_unused_facts(evaluation.route, facts)
    refuse_partial_route(evaluation.route)
    return evaluation.of(fmt)


def schema_for(fmt: Format, facts: Facts, *, strict: bool) -> dict[str, Json]:
    route = route_for(fmt, facts)
    refuse_unused_facts(route, facts)
    return json_schema(fmt, route, strict)
