"""Finds the differences that a recorded run of `apply` has caused."""

from django.db.models import Q

from wizard.core.catalog.model import Json
from wizard.core.compare.difference import Difference
from wizard.core.limits import MIB
from wizard.core.paths import ABSENT
from wizard.core.run_records import MAY_HAVE_CHANGED, ChangedValue, Outcome
from wizard.core.tree import unquoted
from wizard.library.drift.models import ReportedTask
from wizard.library.filters import equal_in_any_case
from wizard.library.models import ListedJobId
from wizard.library.runs.models import Run, RunStep

# Only the latest steps are read, so that a page has a bounded cost.
MAX_STEPS = 500
MAX_BYTES = 4 * MIB

Place = tuple[str, str, str]  # a job ID in lower case, a document and a key


class LastValues:
    """The value that runs have last given to each key of some tasks, which are in one region."""

    def __init__(self, rows: list[ReportedTask]) -> None:
        self._last: dict[Place, tuple[Run, ChangedValue]] = {}
        for step in _latest_steps(rows):
            for change in step.changed_values():
                # A call also sends values that the task has already.
                if step.run.undo or not _is_same(change.earlier, change.value):
                    place = (step.job_id.lower(), change.document, change.key)
                    self._last[place] = (step.run, change)

    @property
    def configuration_ids(self) -> set[int]:
        return {run.configuration_id for run, _ in self._last.values()}

    def run_that_set(self, job_id: str, difference: Difference) -> Run | None:
        """Return the run that gave the task its running value, unless that was undone since."""
        last = self._last.get((job_id.lower(), difference.document, difference.key))
        if last is None:
            return None
        run, change = last
        if run.undo or not _has_value(difference.after, change.value):
            return None
        return run


def _latest_steps(rows: list[ReportedTask]) -> list[RunStep]:
    """Return them oldest first. The index of the revisions finds a job ID in any letter case."""
    if not rows:
        return []
    is_one_of_them = Q()
    for row in rows:
        is_one_of_them |= Q(equal_in_any_case("job_id", row.job_id))
    revisions = ListedJobId.objects.filter(is_one_of_them).values("revision")
    # An undo also ends a run's part in a value if it finds the earlier one back already.
    counts = Q(outcome__in=MAY_HAVE_CHANGED) | Q(outcome=Outcome.ALREADY, run__undo=True)
    steps = RunStep.objects.filter(
        is_one_of_them, counts, region__iexact=rows[0].region, run__approval__revision__in=revisions
    )
    affordable = []
    used = 0
    for pk, size in steps.order_by("-pk").values_list("pk", "size")[:MAX_STEPS]:
        used += size
        if used > MAX_BYTES:
            break
        affordable.append(pk)
    chosen = RunStep.objects.filter(pk__in=affordable).order_by("pk")
    return list(chosen.select_related("run__author", "run__configuration"))


def _is_same(first: Json, second: Json) -> bool:
    if first is ABSENT or second is ABSENT:
        return first is second
    return bool(unquoted(first) == unquoted(second))


def _has_value(running: Json, sent: Json) -> bool:
    """The vendor may add members to the entry of a table that it is given."""
    if isinstance(running, dict) and isinstance(sent, dict):
        return all(_has_value(running.get(name, ABSENT), sent[name]) for name in sent)
    return _is_same(running, sent)
