"""Quiets what every running task has, so that it does not bury what is special about one."""

from dataclasses import replace

from wizard.core.as_it_runs import is_kept_as_it_runs
from wizard.core.documents.draft import Evaluation
from wizard.core.findings import Finding
from wizard.core.messages import AllOf, PluralMessage
from wizard.core.task import Task
from wizard.core.task_evaluation import TaskEvaluation

ADDED = "added-by-service"


def is_about_running_task(task: Task) -> bool:
    return task.intent == "change" or is_kept_as_it_runs(task)


def quieted(evaluation: TaskEvaluation) -> TaskEvaluation:
    """Return the evaluation as the pages show it. No error is touched."""
    task = evaluation.task
    if not is_about_running_task(task):
        return evaluation
    results = {}
    for name, result in evaluation.results.items():
        findings = result.findings
        if is_kept_as_it_runs(task):
            findings = [each for each in findings if not _is_a_key_it_runs_without(each)]
        results[name] = _with_added_keys_folded(replace(result, findings=findings))
    return replace(evaluation, results=results)


def note_on_added_keys(notes: list[Finding]) -> Finding:
    """Return one note in place of these, which are about keys of one document."""
    text = PluralMessage(
        "The service appears to have added {count} key by itself, which needs nothing from you: "
        "{keys}.",
        "The service appears to have added {count} keys by itself, which need nothing from you: "
        "{keys}.",
        len(notes),
        keys=AllOf(note.key for note in notes),
    )
    return notes[0]._replace(key=notes[0].document, text=text, fixes=())


def _is_a_key_it_runs_without(finding: Finding) -> bool:
    return finding.code == "missing" and finding.severity == "warning"


def _with_added_keys_folded(result: Evaluation) -> Evaluation:
    typed = result.draft.edits
    notes = [each for each in result.findings if each.code == ADDED and each.key not in typed]
    if not notes:
        return result
    others = [each for each in result.findings if each.code != ADDED or each.key in typed]
    return replace(
        result,
        findings=[*others, note_on_added_keys(notes)],
        folded_keys=frozenset(note.key for note in notes),
    )
