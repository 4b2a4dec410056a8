"""Fetches the approved revisions that `drift` compares, from the wizard's server."""

from collections import Counter
from dataclasses import dataclass, field, replace

from wizard.cli.wizard_server import Approved, ServerError, WizardServer
from wizard.core.messages import Message
from wizard.vendors.dts import VENDOR
from wizard.vendors.dts.commands.drift.checks import Check, Fault, LeftOut, Origin, planned, refused
from wizard.vendors.dts.commands.drift.files import OTHER_VENDOR
from wizard.vendors.dts.commands.frozen_task import frozen_task
from wizard.vendors.dts.live.drift.expected import expected_by_revision
from wizard.vendors.dts.live.drift.looking import Address

FAULTS_BY_STATUS = {403: Fault.NOT_VISIBLE, 404: Fault.NOT_VISIBLE, 409: Fault.NOT_APPROVED}
# No reply came, or the token is refused. Every later request would fail in the same way.
HOPELESS = (None, 401)
NOT_LINKED = Message(
    "It creates a task, and is not linked to one yet. Link it to the running task on its page. "
    "That needs no new approval."
)
NO_IDENTITY = Message(
    "Its approved revision does not name a running task. Save a revision with the region and the "
    "job ID, and have it approved."
)
TOO_NEW = Message("Its approval is from a newer Replication Wizard. Upgrade this command.")


@dataclass(frozen=True)
class Fetched:
    """One configuration, with a check for each of its running tasks."""

    id: int
    checks: list[Check]
    approved: Approved | None = None  # only if there is something to report on


@dataclass
class Selection:
    """The configurations that `--all` takes, and how many it leaves out for each reason."""

    ids: list[int] = field(default_factory=list)
    left_out: Counter[LeftOut] = field(default_factory=Counter)

    def without_unreadable(self, fetched: list[Fetched], named: tuple[int, ...]) -> list[Fetched]:
        """Leave out and count each change of rate limits, unless it is `named` by its ID."""
        kept = []
        for each in fetched:
            expected = each.checks[0].expected
            if expected and expected.sets_only_rate_limits and each.id not in named:
                self.left_out[LeftOut.NOT_READABLE] += 1
            else:
                kept.append(each)
        return kept


def every_configuration(server: WizardServer) -> Selection:
    """Go through all that the token can see. It raises ServerError."""
    selection = Selection()
    for item in server.configurations():
        if item["approved_revision"] is None:
            selection.left_out[LeftOut.NOT_APPROVED] += 1
        elif not item["running_tasks"]:
            selection.left_out[LeftOut.NOT_LINKED] += 1
        else:
            selection.ids.append(item["id"])
    selection.ids.sort()
    return selection


def fetch_configurations(server: WizardServer, ids: list[int]) -> list[Fetched]:
    fetched = []
    hopeless = None
    for configuration_id in dict.fromkeys(ids):
        error = hopeless
        if error is None:
            try:
                fetched.append(_with_checks(configuration_id, server.approved(configuration_id)))
                continue
            except ServerError as failure:
                error = failure
        if error.status in HOPELESS:
            hopeless = error
        fault = FAULTS_BY_STATUS.get(error.status or 0, Fault.SERVER_FAILED)
        check = refused(Origin(configuration=configuration_id), fault, error.text)
        fetched.append(Fetched(configuration_id, [check]))
    return fetched


def _with_checks(configuration_id: int, approved: Approved) -> Fetched:
    configuration = approved.configuration
    origin = Origin(
        configuration=configuration_id, revision=approved.revision, name=configuration["name"]
    )
    task = frozen_task(approved.frozen)
    if task is None:
        return Fetched(configuration_id, [refused(origin, Fault.CANNOT_BE_OPENED, TOO_NEW)])
    if task.product is not VENDOR.product:
        return Fetched(configuration_id, [refused(origin, Fault.OTHER_VENDOR, OTHER_VENDOR)])
    if not configuration["running_tasks"]:
        text = NOT_LINKED if task.intent == "create" else NO_IDENTITY
        return Fetched(configuration_id, [refused(origin, Fault.NOT_LINKED, text)])

    expected = expected_by_revision(task)
    checks = []
    for running in configuration["running_tasks"]:
        checks.append(planned(origin, Address(running["region"], running["job_id"]), expected))
        expected = replace(expected, baselines={})  # a baseline describes only the first task
    # The exports can be far larger than the task, and a nightly run holds many of them.
    return Fetched(configuration_id, checks, approved._replace(frozen={}))
