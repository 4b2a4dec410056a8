"""Links and reports outlast a restore, and the people who made them."""

import pytest

from tests.factories import with_token
from tests.library.drift.reporting import (
    NO_PERMISSION,
    RETRY_TIME,
    read,
    report,
    task,
    unlink,
    watched,
)
from wizard.accounts import actions as accounts
from wizard.library.admin import delete_team_and_shares
from wizard.recovery.restore import restore
from wizard.review import actions as reviewing
from wizard.site.backup.create import create_backup


@pytest.fixture
def cast(committed_cast, tmp_path):
    cast = committed_cast
    cast.client = watched(cast)
    odd_value = RETRY_TIME | {"after": {"z": "订单\0", "a": 1}}
    report(cast.client, cast.configuration, task([odd_value], [NO_PERMISSION]))
    cast.backup = tmp_path / "monday.gz"
    create_backup(cast.backup)
    return cast


def test_a_restore_brings_back_the_link_and_the_report(cast):
    def seen():
        return [read(cast.client, cast.configuration, path) for path in ("", "/drift")]

    before = seen()
    assert before[1]["state"] == "drifted"
    report(cast.client, cast.configuration, task())
    unlink(cast.client, cast.configuration)
    restore(cast.backup, overwrite=True)
    assert seen() == before
    assert report(cast.client, cast.configuration, task()).json()["state"] == "matches"


def test_a_revocation_that_a_restore_keeps_outdates_the_report(cast):
    submission = cast.configuration.submissions.get()
    reviewing.revoke(actor=cast.reviewer, submission=submission, text="Wrong host.")
    restore(cast.backup, overwrite=True)
    assert read(cast.client, cast.configuration, "/drift")["outdated_by"] == "revoked"


def test_the_reporter_can_leave_and_a_team_can_be_deleted(cast):
    accounts.change_person(actor=cast.admin, person=cast.editor, changes={"is_active": False})
    delete_team_and_shares(actor=cast.admin, team=cast.team)
    assert read(with_token(cast.owner), cast.configuration)["drift"]["reported_by"] == "editor"
