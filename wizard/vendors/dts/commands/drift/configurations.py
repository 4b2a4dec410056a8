"""Fetches the approved revisions that `drift` compares, from the wizard's server."""

from dataclasses import dataclass, replace

from wizard.cli.wizard_server import Approved, ServerError, WizardServer
from wizard.core.messages import Message
from wizard.vendors.dts import VENDOR
from wizard.vendors.dts.commands.drift.checks import Check, Fault, Origin, planned, refused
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
    progress: str | None = None  # of a change: how far its runs have come


def fetch_configurations(server: WizardServer, ids: list[int]) -> list[Fetched]:
    fetched = []
    hopeless = None
    for configuration_id in dict.fromkeys(ids):
        error = hopeless
        if error is None:
            try:
                fetched.append(_fetch(server, configuration_id))
                continue
            except ServerError as failure:
                error = failure
        if error.status in HOPELESS:
            hopeless = error
        fault = FAULTS_BY_STATUS.get(error.status or 0, Fault.SERVER_FAILED)
        check = refused(Origin(configuration=configuration_id), fault, error.text)
        fetched.append(Fetched(configuration_id, [check]))
    return fetched


def _fetch(server: WizardServer, configuration_id: int) -> Fetched:
    fetched = _with_checks(configuration_id, server.approved(configuration_id))
    if not fetched.checks[0].is_a_change:
        return fetched
    last_report = server.get(f"configurations/{configuration_id}/drift")
    return replace(fetched, progress=last_report.get("progress"))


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
