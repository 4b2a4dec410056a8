"""Keeps the runs of `apply` from after a backup. The tasks still have what those runs changed."""

from collections.abc import Iterator

from wizard.accounts.models import AuditEvent, User
from wizard.core.run_records import MAY_HAVE_CHANGED
from wizard.library.drift.outdating import outdate_reports_of
from wizard.library.models import Approval
from wizard.library.runs.models import LATER_OUTCOMES, Run, RunStep
from wizard.recovery.replaced import Replaced
from wizard.recovery.revocation import ACTOR

Kind = AuditEvent.Kind


def keep_later_runs(replaced: Replaced) -> Iterator[AuditEvent]:
    """Copy in each run that the backup lacks. Yield an event, not yet saved, for each of those."""
    for later in replaced.runs:
        restored = Run.objects.filter(key=later.key, started_at=later.started_at).first()
        if restored:  # it may have been under way during the backup
            _catch_up(restored, later)
            continue
        if not later.steps.all():
            continue  # it made no call
        copy = _add_copy(later, replaced)
        if copy:
            _catch_up(copy, later)
        else:
            _outdate_reports(list(later.steps.all()))
        yield _event(later, copy)


def _add_copy(later: Run, replaced: Replaced) -> Run | None:
    """Return None if the backup has no place for the run."""
    approval = Approval.objects.filter(
        approved_at=later.approval.approved_at, sha256=later.approval.sha256
    ).first()
    author = User.objects.filter(pk=later.author_id).first()
    if approval is None or author is None or not replaced.same_person(author):
        return None
    configuration = approval.revision.configuration
    # An undo goes by the order of the runs, so one cannot be put in before another.
    if configuration.runs.filter(started_at__gt=later.started_at).exists():
        return None
    return Run.objects.create(
        configuration=configuration,
        approval=approval,
        author=author,
        undo=later.undo,
        key=later.key,
        started_at=later.started_at,
    )


def _catch_up(run: Run, later: Run) -> None:
    """Only add to the run. The replaced database can be the older of the two, as a standby is."""
    known = {step.number: step for step in run.steps.defer("changes")}
    newer = []
    for step in later.steps.all():
        old = known.get(step.number)
        if old is None or step.outcome in LATER_OUTCOMES.get(old.outcome, ()):
            step.pk = old.pk if old else None
            step.run = run
            step.save()
            newer.append(step)
    _outdate_reports(newer)
    if later.ended_at and not run.ended_at:
        run.ended_at = later.ended_at
        run.ending = later.ending
        run.code = later.code
        run.save()


def _outdate_reports(steps: list[RunStep]) -> None:
    """The backup's drift reports are from before these steps."""
    changed = {(step.region, step.job_id) for step in steps if step.outcome in MAY_HAVE_CHANGED}
    for region, job_id in changed:
        outdate_reports_of(region=region, job_id=job_id)


def _event(later: Run, copy: Run | None) -> AuditEvent:
    data = {
        "person": later.author.username,
        "configuration": later.configuration.name,
        "revision": later.approval.revision.number,
        "time": f"{later.started_at:%Y-%m-%d %H:%M} UTC",
    }
    if copy:
        return AuditEvent(
            actor=ACTOR, kind=Kind.RUN_KEPT, target_configuration=copy.configuration_id, data=data
        )
    # It has no target, since its configuration's ID may be given out again.
    job_ids = dict.fromkeys(step.job_id for step in later.steps.all())
    data |= {"id": later.configuration_id, "job_ids": ", ".join(job_ids)}
    return AuditEvent(actor=ACTOR, kind=Kind.RUN_LOST, data=data)
