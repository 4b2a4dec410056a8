"""What the server takes of a run, and from whom."""

import hashlib

from tests.library.runs.reporting import limit_step, step


def test_a_run_is_read_back_as_it_was_reported(reporter, change):
    started = reporter.start()
    assert started.status_code == 201
    reporter.send(step())
    reporter.send(step(outcome="not-confirmed", request_id="REQ-1"))
    reporter.send(step(outcome="applied"))
    reporter.send(limit_step())
    reporter.end()

    assert reporter.steps() == [step(outcome="applied", request_id="REQ-1"), limit_step()]
    [run] = reporter.runs()["items"]
    assert (run["by"], run["revision"], run["ending"]) == ("editor", 1, "finished")
    frozen = reporter.client.get(f"{reporter.address}/{run['id']}/approval").content
    assert hashlib.sha256(frozen).hexdigest() == run["sha256"] == change.approval.sha256
