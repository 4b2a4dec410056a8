"""What the recorded runs of a configuration have done to its tasks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.documents.flatten import container_of
from wizard.core.paths import ABSENT
from wizard.core.run_records import (
    MAY_HAVE_CHANGED,
    ChangedValue,
    Outcome,
    StepRecord,
    step_record_from,
)
from wizard.vendors.dts import VENDOR
from wizard.vendors.dts.live.applying.approval import LIMITS
from wizard.vendors.dts.objects.entries import DB_LIST


class Run(NamedTuple):
    id: int
    revision: int
    sha256: str
    is_undo: bool
    by: str
    started_at: str
    steps: list[StepRecord]


def run_from(data: Json) -> Run:
    return Run(
        id=int(data["id"]),
        revision=int(data["revision"]),
        sha256=data["sha256"],
        is_undo=data["undo"],
        by=data["by"],
        started_at=data["started_at"],
        steps=[step_record_from(step) for step in data["steps"]],
    )


class Place(NamedTuple):
    job_id: str
    part: str  # as an ApprovedCall has it


class Standing(NamedTuple):
    """What a revision's runs changed in one place, and no undo has taken back."""

    run: Run  # the latest of them
    changes: dict[str, ChangedValue]  # by key


class SentLimits(NamedTuple):
    step: StepRecord
    is_own_run: bool  # it applied the very revision that is now run or undone


@dataclass(frozen=True)
class History:
    runs: list[Run]  # of this configuration, oldest first
    sent_limits: Sequence[SentLimits] = ()  # of any configuration, oldest first

    def standing(self, revision: int) -> dict[Place, Standing]:
        found: dict[Place, Standing] = {}
        for run, step in self._steps():
            if run.revision != revision:
                continue
            place = _place_of(step)
            if run.is_undo and _has_undone(step):
                found.pop(place, None)
            if not run.is_undo and step.outcome in MAY_HAVE_CHANGED:
                changes = found[place].changes if place in found else {}
                found[place] = Standing(run, _with_later_changes(changes, step))
        return found

    def revision_to_undo(self) -> int | None:
        """Return the revision of the latest run that is not undone."""
        revisions = {run.revision for run in self.runs}
        runs = [each.run for number in revisions for each in self.standing(number).values()]
        return max(runs, key=lambda run: run.id).revision if runs else None

    def later_revisions_that_set(self, key: str, place: Place, revision: int) -> list[int]:
        """Return the revisions that have set this key after that one did, and are not undone."""
        own_run = self.standing(revision)[place].run
        later = {run.revision for run in self.runs if run.id > own_run.id} - {revision}
        standings = {number: self.standing(number).get(place) for number in sorted(later)}
        return [
            number
            for number, standing in standings.items()
            if standing and standing.run.id > own_run.id and key in standing.changes
        ]

    def last_limits(self, place: Place, *, before_own_run: bool) -> dict[str, Json]:
        """Return the rate limits that any configuration last sent to the task."""
        limits: dict[str, Json] = {}
        for sent in self.sent_limits:
            if _place_of(sent.step) == place and not (before_own_run and sent.is_own_run):
                limits |= {change.key: change.value for change in sent.step.changes}
        return {key: value for key, value in limits.items() if value is not ABSENT}

    def answered_calls(self, job_id: str) -> int:
        """Return how many calls to this task DTS is known to have answered."""
        return count_answered((step for _, step in self._steps()), job_id)

    def _steps(self) -> Iterator[tuple[Run, StepRecord]]:
        for run in self.runs:
            for step in run.steps:
                yield run, step


def count_answered(steps: Iterable[StepRecord], job_id: str) -> int:
    answered = (Outcome.APPLIED, Outcome.NOT_CONFIRMED, Outcome.FAILED)
    return sum(step.job_id == job_id and step.outcome in answered for step in steps)


def _place_of(step: StepRecord) -> Place:
    if not step.changes:
        return Place(step.job_id, DB_LIST)  # two lists can differ in no leaf
    first = step.changes[0]
    if step.action == LIMITS.action:
        return Place(step.job_id, container_of(VENDOR.product.main_format, first.key).key)
    return Place(step.job_id, first.document)


def _has_undone(step: StepRecord) -> bool:
    if step.action == LIMITS.action:
        return step.outcome is Outcome.NOT_CONFIRMED  # no more can be known of a limit
    return step.outcome in (Outcome.APPLIED, Outcome.ALREADY)


def _with_later_changes(
    changes: dict[str, ChangedValue], step: StepRecord
) -> dict[str, ChangedValue]:
    """A second run that finds a new value in place must not take that for the earlier one."""
    merged = dict(changes)
    for change in step.changes:
        if change.key not in merged or change.earlier != change.value:
            merged[change.key] = change
    return merged
