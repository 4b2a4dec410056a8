"""What the Save page says about a task before it is saved."""

from typing import Any

from wizard.core.documents.flatten import flattened
from wizard.core.documents.summary import unknown_key_lines
from wizard.core.messages import CatalogText
from wizard.core.secrets import reference_name, references
from wizard.core.task import Task
from wizard.core.task_evaluation import evaluate_task


def save_summary(task: Task) -> dict[str, Any]:
    """Return the documents, the secrets that were taken out, and the keys that may be more."""
    evaluation = evaluate_task(task)
    redacted = []
    unknown = []
    for result in evaluation.results.values():
        values = flattened(result.format, result.document)
        for key, value in values.items():
            redacted += [(key, name) for name in references(value)]
        for line in unknown_key_lines(result):
            if line.key in result.unknown_keys and not reference_name(values.get(line.key)):
                unknown.append(line)
    saved = [result for result in evaluation.results.values() if result.document]
    return {
        "saved_titles": [CatalogText(result.format.title) for result in saved],
        "error_count": len(evaluation.errors),
        "redacted": redacted,
        "unknown": unknown,
    }
