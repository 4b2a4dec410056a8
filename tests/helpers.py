"""Short ways to put a route, values or a document through the engine."""

import os

import pytest

from tools.postgres import program
from wizard.core.documents.draft import Draft
from wizard.core.documents.evaluate import evaluate
from wizard.core.route import make_route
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
