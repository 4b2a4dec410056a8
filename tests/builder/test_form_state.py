"""A field whose first entry was removed shows the repeat, and edits go to that."""

import pytest
from django.http import QueryDict

from wizard.builder.form_state import FormState, posted_edits
from wizard.core.documents.draft import Draft
from wizard.core.documents.evaluate import evaluate
from wizard.core.route import make_route
from wizard.vendors import find_format

THREADS = "07/sink.task.number"


def threads(value):
    return {"module": "07", "name": "sink.task.number", "value": value}


def draft_with(edits):
    fmt = find_format("parameters")
    route = make_route(fmt.product, {"job": "sync", "source": "mysql", "dest": "mysql"})
    return Draft(fmt, route, edits, [threads(8), threads(9)], intent=None)


def test_the_field_shows_the_repeat():
    draft = draft_with({THREADS: ""})
    assert FormState(draft).typed(draft.format.parameters[THREADS]) == "9"


@pytest.mark.parametrize(("typed", "values"), [("9", [9]), ("12", [12]), ("8", [8]), ("", [])])
def test_what_is_typed_over_the_repeat_leaves_no_second_entry(typed, values):
    edits = posted_edits(draft_with({THREADS: ""}), QueryDict(f"{THREADS}={typed}"))
    assert evaluate(draft_with(edits)).document == [threads(value) for value in values]
