import json
from dataclasses import replace

import pytest

from tests.factories import approve
from tests.vendors.dts.live.running import as_person, run
from tests.vendors.dts.object_changes import shop
from tests.vendors.dts.stand_in import REGION
from wizard.core.task_settling import settled
from wizard.library import actions
from wizard.library.models import Level
from wizard.library.runs.models import RunStep
from wizard.library.runs.standing import standing_of
from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.listing import find_task
from wizard.vendors.dts.live.reading import read_task


class Team:
    """People with a wizard and a DTS account, who make changes as the pages do."""

    def __init__(self, cast, dts, live_server):
        self.cast = cast
        self.dts = dts
        self.live_server = live_server
        self.env = as_person(live_server, cast.owner)
        self.configuration = None

    def add(self, job_id="job-1", objects=None, **values):
        usual = {
            "instance_id": f"dts-of-{job_id}",
            "db_list": json.dumps(objects or shop("orders", "customers")),
            "reserve": {"maxRetryTime": "7200"},
            "service_adds": True,
        }
        return self.dts.add(id=job_id, **usual | values)

    def pulled(self, job_id="job-1"):
        cloud = Cloud(self.dts.url)
        return read_task(cloud, find_task(cloud, REGION, job_id)).opened.task

    def approve(self, edits, task=None, identity=None):
        """Have `edits` of the pulled task approved, as a new revision if there is one already."""
        task = task or self.pulled()
        task = replace(task, edits=edits, identity={**task.identity, **(identity or {})})
        shown = task.product.formats[next(iter(edits))]
        saving = actions.NewRevision(settled(task, shown), "Tuning")
        owner = self.cast.owner
        if self.configuration:
            after = self.configuration.latest.number
            actions.revise(
                actor=owner, configuration=self.configuration, after=after, saving=saving
            )
        else:
            self.configuration = actions.create(actor=owner, saving=saving).configuration
            for holder, level in ((self.cast.team, Level.VIEW), (self.cast.editor, Level.EDIT)):
                actions.share(
                    actor=owner, configuration=self.configuration, holder=holder, level=level
                )
        self.submission = approve(self.cast, self.configuration)

    def plan(self, *options, person=None, **variables):
        env = as_person(self.live_server, person) if person else self.env
        words = ["apply", "--configuration", self.configuration.pk, *options]
        return run(self.dts, *words, env=env | variables)

    def apply(self, *options, revision=1, **more):
        return self.plan("--revision", revision, "--yes", *options, **more)

    def undo(self, *options, **more):
        return self.apply("--undo", *options, **more)

    @property
    def changing_calls(self):
        return self.dts.calls_of("Modify")

    @property
    def steps(self):
        return list(RunStep.objects.filter(run__configuration=self.configuration))

    @property
    def outcomes(self):
        return [(step.job_id, step.outcome) for step in self.steps]

    @property
    def progress(self):
        return standing_of(self.configuration, self.configuration.latest).progress

    def is_refused(self, result, reason):
        """Return whether a command gave this reason, and sent nothing."""
        assert reason in result.output, result.output
        return result.exit_code == 1 and not self.changing_calls


@pytest.fixture
def team(committed_cast, dts, live_server):
    return Team(committed_cast, dts, live_server)
