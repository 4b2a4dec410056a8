"""Wherever a stand-in is put, it is named, and no error or warning comes of it."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.core.unresolved.tasks import WITH_OBJECTS, found, random_tasks, with_a_stand_in
from wizard.core.task_evaluation import evaluate_task

TASKS = [*WITH_OBJECTS, *random_tasks(range(3))]


def serious(findings):
    """A key may be the stand-in's now, so findings are told apart by their kind alone."""
    return Counter((severity, code) for severity, code, _ in findings if severity != "note")


@pytest.mark.parametrize("task", TASKS, ids=range(len(TASKS)))
def test_a_stand_in_brings_a_note_and_nothing_worse(task):
    before = found(task)
    for changed in with_a_stand_in(task):
        after = found(changed)
        case = (changed.documents, changed.details, after)
        assert not serious(after) - serious(before), case
        assert "unresolved" in [code for _, code, _ in after], case


@pytest.mark.parametrize("task", WITH_OBJECTS, ids=range(len(WITH_OBJECTS)))
def test_a_task_to_create_has_an_error_for_a_stand_in_in_any_document(task):
    task = replace(task, intent="create")
    for changed in with_a_stand_in(task):
        errors = [each.code for each in evaluate_task(changed).errors]
        assert ("unresolved" in errors) == (changed.documents != task.documents), changed.documents
