"""Short ways to write what a task should be, and to read what `drift` says of it."""

import json

from tests.vendors.dts import samples
from tests.vendors.dts.live.running import run
from tests.vendors.dts.stand_in import REGION

WHOLE_SHOP = {"shop": {"name": "shop", "all": True}}


def shop(*tables, **with_settings):
    """A list of objects with these tables of the database shop."""
    entries = {name: {"name": name, "all": True} for name in tables}
    for name, settings in with_settings.items():
        entries[name] = {"name": name, "all": True, **settings}
    return {"shop": {"name": "shop", "all": False, "Table": entries}}


def request(**fields):
    """The request that makes the stand-in's usual task."""
    body = samples.request(WHOLE_SHOP, DtsJobId="job-1", Reserve=None) | fields
    return {name: value for name, value in body.items() if value is not None}


def written(folder, content, name="task.json"):
    path = folder / name
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


def pulled(dts, folder, job_id="job-1"):
    run(dts, "pull", "--region", REGION, "--out", folder)
    return folder / f"{job_id}.json"


class Answer:
    """What `drift --json` says."""

    def __init__(self, dts, *arguments, env=None):
        result = run(dts, "drift", "--json", *arguments, env=env)
        self.status = result.exit_code
        self.output = result.output
        self.json = json.loads(result.stdout)
        self.tasks = self.json["tasks"]

    @property
    def differences(self):
        """Both sides by document and key. A side that is absent is None."""
        found = [each for task in self.tasks for each in task["differences"]]
        return {
            f"{each['document']}/{each['key']}": (each.get("before"), each.get("after"))
            for each in found
        }

    @property
    def unread(self):
        found = [each for task in self.tasks for each in task["unread"]]
        return [(each["document"], each["key"], each["cause"]) for each in found]

    @property
    def problems(self):
        return [task["problem"]["code"] for task in self.tasks if task["problem"]]

    @property
    def notes(self):
        return " ".join(note for task in self.tasks for note in task["notes"])
