"""Short ways to put a route, values or a document through the engine."""

import os

import pytest

from tools.postgres import program
from wizard.core.documents.draft import Draft
from wizard.core.documents.evaluate import evaluate
from wizard.core.exports.base import ExportRequest
from wizard.core.route import make_route
from wizard.core.task import Task
from wizard.core.task_evaluation import evaluate_task
from wizard.operations.build import BuildRequest
from wizard.vendors import find_format


def facts(route):
    """`"sync mysql:ecs kafka phases=full"`: job, source and destination, then any other fact."""
    given = {}
    bare = [word for word in route.split() if "=" not in word]
    for name, word in zip(("job", "source", "dest"), bare, strict=False):
        given[name], _, access = word.partition(":")
        if access:
            given[f"{name}-access"] = access
    return given | dict(word.split("=") for word in route.split() if "=" in word)


def evaluated(route, edits=None, opened=None, intent="create", fmt="reserve"):
    found = find_format(fmt)
    made = make_route(found.product, facts(route))
    assert not made.refused
    return evaluate(Draft(found, made, edits or {}, opened, intent))


def built(route, edits=None, fmt="reserve"):
    """A new document, with `edits` as a user would type them."""
    return evaluated(route, edits, fmt=fmt)


def checked(document, route="", fmt="reserve"):
    """A document as it stands."""
    return evaluated(route, opened=document, intent=None, fmt=fmt)


def verdicts(result, key=None):
    """(severity, code) of each finding, or of those on one key."""
    return [(f.severity, f.code) for f in result.findings if key in (None, f.key)]


def needs(*programs):
    """Tests of what works with another program. CI installs them all, and may not skip any."""
    if not all(map(program, programs)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Needs {' and '.join(programs)}.")


def export_request(result, secrets=None):
    """The request to export an evaluated document, as a task that has nothing else."""
    draft = result.draft
    name = draft.format.id
    task = Task(
        route=draft.route,
        intent=draft.intent,
        documents={} if draft.opened is None else {name: draft.opened},
        edits={name: draft.edits},
    )
    return ExportRequest(evaluation=evaluate_task(task), format=draft.format, secrets=secrets or {})


def build_request(fmt, route_facts, values=None, **more):
    return BuildRequest(format=fmt, facts=route_facts, values=values or {}, **more)
