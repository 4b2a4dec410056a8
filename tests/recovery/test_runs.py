"""What a backup and a restore do with the runs of `apply`."""

import json

import pytest

from tests.library.runs.reporting import (
    THREADS,
    Reporter,
    approve_next_revision,
    approved_change,
    limit_step,
    step,
)
from tests.recovery.test_team_rules import report
from wizard.accounts.models import AuditEvent
from wizard.library.drift.models import DriftReport
from wizard.library.runs.models import Run
from wizard.site.backup.create import create_backup


def record_of(reporter):
    return json.dumps(reporter.runs())


@pytest.fixture
def change(committed_cast):
    return approved_change(committed_cast)


@pytest.fixture
def reporter(committed_cast, change):
    return Reporter(committed_cast.editor, change)


def test_a_backup_carries_the_runs_and_an_older_database_takes_nothing_away(reporter, tmp_path):
    odd = [THREADS | {"earlier": {"z": 1.0, "a": "\0é"}}]
    reporter.run(step(changes=odd), ending=None)
    reporter.send(step(outcome="applied"))
    reporter.end()
    reporter.whole_run(undo=True)
    before = record_of(reporter)
    create_backup(tmp_path / "tuesday.gz")

    Run.objects.latest("pk").steps.all().delete()
    Run.objects.latest("pk").delete()
    Run.objects.get().steps.update(outcome="sending")
    Run.objects.update(ended_at=None, ending="")
    assert "run of" not in report(tmp_path / "tuesday.gz")
    assert record_of(reporter) == before


def test_a_restore_keeps_later_runs_or_names_them(committed_cast, change, reporter, tmp_path):
    backup = tmp_path / "monday.gz"
    reporter.run(step(), ending=None)
    reporter.report_no_drift()
    create_backup(backup)
    reporter.send(step(outcome="applied", request_id="REQ-1"))
    reporter.send(limit_step())
    reporter.end()
    reporter.whole_run(undo=True)
    kept = record_of(reporter)
    approve_next_revision(committed_cast, change)
    Reporter(committed_cast.owner, change).whole_run()

    lines = report(backup)
    name = f"More threads (#{change.pk})"
    assert f"kept the run of revision 1 of {name} that editor started" in lines
    assert f"lost the run of revision 2 of {name} that owner started" in lines
    assert "for these tasks: job1." in lines
    assert record_of(reporter) == kept
    assert AuditEvent.objects.filter(kind__in=["run-kept", "run-lost"]).count() == 2
    assert DriftReport.objects.get().outdated_by
    assert reporter.start().status_code == 201
