"""Short ways to link a configuration and to report on it, through the API."""

from tests.factories import approve, create, with_token

REGION = "cn-hangzhou"
JOB = "k2gm967v16f1234"
RETRY_TIME = {"document": "reserve", "key": "maxRetryTime", "before": 600, "after": 7200}
NO_PERMISSION = {"document": "", "cause": "no-permission", "key": "", "code": "Forbidden.RAM"}


def address(configuration, rest=""):
    return f"/api/v1/configurations/{configuration.pk}{rest}"


def read(client, configuration, rest=""):
    return client.get(address(configuration, rest)).json()


def link(client, configuration, region=REGION, job_id=JOB):
    body = {"region": region, "job_id": job_id}
    return client.post(address(configuration, "/link"), body, "application/json")


def unlink(client, configuration):
    return client.post(address(configuration, "/unlink"), {}, "application/json")


def task(differences=(), unread=(), job_id=JOB, **more):
    lists = {"differences": list(differences), "unread": list(unread)}
    return {"region": REGION, "job_id": job_id, "total": len(differences), **lists, **more}


def report(client, configuration, *tasks, **more):
    configuration.refresh_from_db()
    approval = configuration.approval
    body = {"revision": approval.revision.number, "sha256": approval.sha256, "tasks": tasks}
    return client.post(address(configuration, "/drift"), body | more, "application/json")


def watched(cast):
    """Approve and link the cast's configuration, and return the editor's API client."""
    approve(cast)
    client = with_token(cast.editor)
    assert link(client, cast.configuration).status_code == 200
    return client


def change_of(job_ids):
    """The options of `create` and `revise` for a change of these tasks."""
    return {
        "intent": "change",
        "fmt": "parameters",
        "edits": {"07/sink.task.number": "16"},
        "identity": {"region": REGION, "job-id": job_ids},
    }


def approved_change(cast, job_ids=JOB, name="Tuning"):
    configuration = create(cast.owner, name, **change_of(job_ids))
    approve(cast, configuration)
    return configuration
