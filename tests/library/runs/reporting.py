"""An approved change, and a caller who reports its runs as `apply` does."""

import secrets

from tests.factories import approve, signed_in, with_token
from tests.released.client import visible_text
from wizard.library import actions
from wizard.library.models import Configuration, Level
from wizard.review import actions as reviewing

REGION = "cn-hangzhou"
THREADS = {
    "document": "parameters",
    "key": "07/sink.task.number",
    "earlier": "8",
    "value": "16",
    "was_read": True,
}
LIMIT = {
    "document": "reserve",
    "key": "incDynamicConfig/dts.datamove.source.rps.max",
    "value": 5000,
    "was_read": False,
}


def threads(number):
    return [{"module": "07", "name": "sink.task.number", "value": number}]


def change_body(job_ids="job1", **more):
    limits = {"incDynamicConfig": {"dts.datamove.source.rps.max": 5000}}
    return {
        "name": "More threads",
        "intent": "change",
        "route": {"job": "sync", "source": "mysql", "dest": "mysql"},
        "documents": {"parameters": threads(16), "reserve": limits},
        "baselines": {"parameters": threads(8), "reserve": {}},
        "details": {"region": REGION, "job-id": job_ids},
    } | more


def approved_change(cast, job_ids="job1", **more):
    """The owner's, shared with the editor and with the viewer's team."""
    body = change_body(job_ids, **more)
    reply = with_token(cast.owner).post("/api/v1/configurations", body, "application/json")
    assert reply.status_code == 201, reply.text
    configuration = Configuration.objects.get(pk=reply.json()["id"])
    for holder, level in ((cast.team, Level.VIEW), (cast.editor, Level.EDIT)):
        actions.share(actor=cast.owner, configuration=configuration, holder=holder, level=level)
    approve(cast, configuration)
    return configuration


def approve_next_revision(cast, configuration):
    body = {"based_on": configuration.latest.number, "description": f"{configuration.head_id}"}
    address = f"/api/v1/configurations/{configuration.pk}/revisions"
    reply = with_token(cast.owner).post(address, body, "application/json")
    assert reply.status_code == 201, reply.text
    approve(cast, configuration)


def revoke(cast, configuration):
    submission = configuration.submissions.last()
    reviewing.revoke(actor=cast.reviewer, submission=submission, text="Too many threads.")
    return submission


def step(number=1, outcome="sending", **more):
    return {
        "number": number,
        "region": REGION,
        "job_id": "job1",
        "action": "ModifyDtsJobConfig",
        "outcome": outcome,
        "changes": [THREADS],
        "more_changes": 0,
        "request_id": "",
        "code": "",
    } | more


def limit_step(number=2, outcome="not-confirmed", **more):
    return step(number, outcome, action="ModifyDynamicConfig", changes=[LIMIT]) | more


class Reporter:
    """It keeps to the approval that was in force when it was made."""

    def __init__(self, person, configuration):
        self.client = with_token(person)
        self.address = f"/api/v1/configurations/{configuration.pk}/runs"
        approval = configuration.approval
        self.approval = {"revision": approval.revision.number, "sha256": approval.sha256}
        self.run_id = None

    def post(self, path, body):
        return self.client.post(self.address + path, body, "application/json")

    def start(self, **more):
        body = self.approval | {"undo": False, "key": secrets.token_hex()}
        reply = self.post("", body | more)
        if reply.status_code == 201:
            self.run_id = reply.json()["id"]
        return reply

    def send(self, body):
        return self.post(f"/{self.run_id}/steps", body)

    def end(self, ending="finished", code=""):
        return self.post(f"/{self.run_id}/end", {"ending": ending, "code": code})

    def run(self, *steps, undo=False, ending="finished", code=""):
        """Report a whole run. Without an ending, it was killed."""
        replies = [self.start(undo=undo), *map(self.send, steps)]
        if ending:
            replies.append(self.end(ending, code))
        for reply in replies:
            assert reply.status_code in (200, 201), reply.text
        return self.run_id

    def whole_run(self, job_ids=("job1",), **options):
        steps = []
        for job_id in job_ids:
            number = len(steps) + 1
            steps.append(step(number, "applied", job_id=job_id, request_id=f"REQ-{number}"))
            steps.append(limit_step(number + 1, job_id=job_id, request_id=f"REQ-{number + 1}"))
        return self.run(*steps, **options)

    def report_no_drift(self):
        task = {"region": REGION, "job_id": "job1", "differences": [], "total": 0, "unread": []}
        address = self.address.removesuffix("runs") + "drift"
        reply = self.client.post(address, self.approval | {"tasks": [task]}, "application/json")
        assert reply.status_code in (200, 201), reply.text

    def runs(self, **query):
        return self.client.get(self.address, query).json()

    def steps(self):
        """Return the latest run's steps, without their times."""
        steps = self.runs()["items"][0]["steps"]
        return [{name: each[name] for name in each if name != "at"} for each in steps]


def text_of(person, address):
    page = signed_in(person).get(address)
    assert page.status_code == 200
    return " ".join(visible_text(page.text).split())
