"""A saved change of several tasks: its review, a later ID, and finding it in the list."""

import json

from tests.factories import approve, create, revise, signed_in, submit, with_token
from tests.review.pages import as_words, page_of, panel
from tests.team_rules import RATE
from wizard.library.models import ListEntry


def tuning(job_ids):
    return {
        "intent": "change",
        "edits": {RATE: "2097152"},
        "documents": {"reserve": {"targetTableMode": "0"}},
        "identity": {"region": "cn-hangzhou", "job-id": job_ids},
    }


def test_the_reviewer_sees_every_task_and_whose_the_baseline_is(cast):
    configuration = create(cast.owner, **tuning("job-a, job-b, job-c"))
    page = page_of(cast.reviewer, submit(cast.owner, configuration))
    assert "1 change to each of 3 running tasks" in as_words(page.text)
    overview = signed_in(cast.owner).get(configuration.get_absolute_url())
    for each in (page, overview):
        lead = panel(each, "What this changes on 3 running tasks")
        assert "job-a Baseline job-b job-c" in lead
        assert "only those of job-a" in lead


def test_an_id_that_is_added_later_needs_a_new_approval(cast):
    configuration = create(cast.owner, **tuning("job-a, job-b"))
    approve(cast, configuration)
    revise(cast.owner, configuration, **tuning("job-a, job-b, job-c"))
    page = page_of(cast.reviewer, submit(cast.owner, configuration))
    assert "job-id/job-c" in as_words(page.text)
    assert "job-id/job-b" not in as_words(page.text)
    configuration.refresh_from_db()
    assert "job-b" in configuration.approval.frozen
    assert "job-c" not in configuration.approval.frozen


def test_the_list_finds_each_id(cast):
    job_ids = [f"job{number:03}x" for number in range(100)]
    create(cast.owner, "Many", **tuning(", ".join(job_ids)))
    create(cast.owner, "One", **tuning("job099x"))
    client = signed_in(cast.owner)

    def names(query):
        return {row.name for row in client.get(f"/configurations/?{query}").context["rows"]}

    assert names("job_id=JOB050X") == names("q=job098") == {"Many"}
    assert names("job_id=job099x") == {"Many", "One"}
    assert names("job_id=job05") == set()
    assert "100 tasks" in client.get("/configurations/").text


def test_a_revision_with_impossible_ids_is_still_saved(cast):
    job_ids = ["x" * 101, *(f"job{number}" for number in range(300))]
    configuration = create(cast.owner, **tuning(", ".join(job_ids)))
    assert ListEntry.objects.get(revision=configuration.head_id).job_ids == job_ids[1:100]


def test_the_api_takes_a_list_and_finds_each_id(cast):
    client = with_token(cast.owner)
    body = {
        "name": "Tuning",
        "route": {"job": "sync", "source": "mysql", "dest": "mysql"},
        "intent": "change",
        "documents": {"parameters": [{"module": "07", "name": "sink.task.number", "value": 8}]},
        "baselines": {"parameters": []},
        "details": {"region": "cn-hangzhou", "job-id": ["job-a", "job-b"]},
    }
    made = client.post("/api/v1/configurations", json.dumps(body), "application/json")
    assert made.status_code == 201, made.text
    [item] = client.get("/api/v1/configurations?job_id=job-b").json()["items"]
    assert item["job_ids"] == ["job-a", "job-b"]
