"""From a pull of an account to an undone change, as a team would go through it."""

import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import signed_in
from tests.vendors.dts.live.applying.edits import THREADS, threads
from tests.vendors.dts.live.running import run
from tests.vendors.dts.stand_in import REGION
from tests.vendors.dts.stand_in.samples import varied_jobs
from wizard.operations.opening import open_task
from wizard.review import actions as reviewing
from wizard.review.models import Submission


def words(page):
    return " ".join(re.sub(r"<[^>]+>", " ", page.text).split())


def test_sixty_tasks_are_pulled_watched_tuned_and_put_back(team, tmp_path):
    jobs = team.dts.jobs
    jobs |= {job.id: job for job in varied_jobs(60)}
    owner = signed_in(team.cast.owner)

    assert run(team.dts, "pull", "--region", REGION, "--out", tmp_path).exit_code == 0
    files = sorted(tmp_path.iterdir())
    assert {path.stem for path in files} == jobs.keys()
    uploads = [SimpleUploadedFile(path.name, path.read_bytes()) for path in files]
    owner.post("/configurations/import/", {"uploads": uploads, "submit": "on"})
    for submission in Submission.objects.all():
        reviewing.approve(actor=team.cast.reviewer, submission=submission)

    objects = json.loads(jobs["job-7"].db_list)
    del objects["shop"]["Table"]["customers"]
    jobs["job-7"].db_list = json.dumps(objects)
    drift = run(team.dts, "drift", "--all", "--json", env=team.env)

    assert drift.exit_code == 1
    found = json.loads(drift.stdout)
    assert found["counts"] == {"matches": 59, "drifted": 1, "not-checked": 0}
    differences = [
        (task["job_id"], each["key"], each["change"])
        for task in found["tasks"]
        for each in task["differences"]
    ]
    assert differences == [("job-7", "shop/Table/customers", "removed")]
    drifted = owner.get("/configurations/?drift=drifted")
    assert re.findall(r"shop-\d+", words(drifted)) == ["shop-7"]

    tuned = ["job-1", "job-4", "job-6"]
    first = open_task((tmp_path / "job-1.json").read_bytes()).task
    team.approve(threads(48), task=first, identity={"job-id": ", ".join(tuned)})

    assert team.apply().exit_code == 0
    assert [jobs[job_id].parameters[THREADS] for job_id in tuned] == [48, 48, 48]
    history = words(owner.get(f"/configurations/{team.configuration.pk}/history/"))
    assert [step.job_id for step in team.steps] == tuned
    assert all(step.request_id in history for step in team.steps)

    assert team.undo().exit_code == 0
    assert [jobs[job_id].parameters[THREADS] for job_id in tuned] == [32, 16, 32]
