"""The tasks of a change that lists several, as its Overview and its review name them."""

from typing import NamedTuple

from wizard.core.documents.change import baseline_of
from wizard.core.findable import job_ids_of
from wizard.core.task_evaluation import TaskEvaluation
from wizard.core.values.ids import MAX_IDS


class SeveralTasks(NamedTuple):
    key: str  # of the identity, which has them all in one text
    job_ids: list[str]  # a revision with more than the limit has an error, and shows only so many
    total: int
    has_baseline: bool


def several_tasks_of(evaluation: TaskEvaluation) -> SeveralTasks | None:
    task = evaluation.task
    job_ids = job_ids_of(task)
    if task.intent != "change" or len(job_ids) <= 1:
        return None
    return SeveralTasks(
        key=task.product.vendor.findable.job_id_key,
        job_ids=job_ids[:MAX_IDS],
        total=len(job_ids),
        has_baseline=any(baseline_of(result) for result in evaluation.documents),
    )
