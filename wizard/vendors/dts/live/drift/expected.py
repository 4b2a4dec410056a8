"""What a file or an approved revision expects of a running task."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wizard.core.catalog.model import Json
from wizard.core.documents.change import baseline_of, is_changed
from wizard.core.readers.opened import OpenedTask
from wizard.core.task import Task
from wizard.core.task_evaluation import evaluate_task
from wizard.vendors.dts.api_names import REPORTED_JOB, api_names
from wizard.vendors.dts.calls.change import LIMIT_OBJECTS
from wizard.vendors.dts.live.reading import NOT_CONFIGURED
from wizard.vendors.dts.objects.entries import DB_LIST
from wizard.vendors.dts.readers.pulled import ONLY_A_LINK, PART_FIELDS

LIST_BY_LINK = "DbObjectSize"  # the detail that a reply's task has in place of such a list


@dataclass(frozen=True, kw_only=True)
class Expected:
    task: Task
    # By format: what is compared. Of a change, only what it sends.
    documents: Mapping[str, Json]
    facts: Mapping[str, str] = field(default_factory=dict)  # of the route, as far as it is stated
    baselines: Mapping[str, Json] = field(default_factory=dict)  # what a change starts from
    is_change: bool = False
    is_sensitive: bool = False  # any of its values may be a secret
    # The formats that a snapshot lacks, though its task had them, each with any known reason.
    unread: Mapping[str, str] = field(default_factory=dict)
    was_configured: bool = True  # false for the snapshot of an instance that had no task yet
    # What code settles only at run time, and has left no stand-in in the task.
    unresolved_keys: tuple[tuple[str, str], ...] = ()  # each is a form's ID and a key
    more_arguments: tuple[str, ...] = ()

    @property
    def is_snapshot(self) -> bool:
        """Whether DTS itself once described the task so, with all that it adds."""
        return REPORTED_JOB in self.task.identity or bool(self.task.running)

    @property
    def is_whole_snapshot(self) -> bool:
        """Whether it knows all that was there, so that what has come or gone since is drift."""
        return REPORTED_JOB in self.task.identity and not self.is_change

    @property
    def sets_only_rate_limits(self) -> bool:
        """Whether it is a change of which nothing at all can be read back."""
        keys = set(self.documents.get("reserve") or {})
        is_only_reserve = self.is_change and set(self.documents) == {"reserve"}
        return is_only_reserve and bool(keys) and keys.issubset(LIMIT_OBJECTS)

    @property
    def is_whole_task(self) -> bool:
        """Whether it speaks of all of a task, and not only of the documents that it holds."""
        return not self.is_change and _tells_an_endpoint(self.task)


def expected_by_file(opened: OpenedTask) -> Expected:
    task = opened.task
    documents = dict(task.documents)
    # A reader gives an empty Reserve to a file that has none. Only a request means that.
    if opened.is_running and "reserve" not in opened.places and not documents.get("reserve"):
        documents.pop("reserve", None)
    if _is_a_modify_call(opened):
        return Expected(
            task=task,
            documents=documents,
            is_change=True,
            is_sensitive=opened.is_sensitive,
            more_arguments=opened.more_arguments,
        )
    unresolved = [each for each in opened.findings if each.code == "unresolved"]
    unread = {name: opened.state.get("NotRead", {}).get(name, "") for name in opened.unread}
    if LIST_BY_LINK in task.details:
        unread[DB_LIST] = ONLY_A_LINK
    return Expected(
        task=task,
        documents=documents,
        facts=_stated_facts(task),
        is_sensitive=opened.is_sensitive,
        unread=unread,
        was_configured=opened.state.get("Status", "").lower() != NOT_CONFIGURED,
        unresolved_keys=tuple((each.document, each.key) for each in unresolved),
        more_arguments=opened.more_arguments,
    )


def expected_by_revision(task: Task) -> Expected:
    if task.intent != "change":
        unread = {}
        if REPORTED_JOB in task.identity:
            unread = {name: "" for name in PART_FIELDS if name not in task.documents}
        return Expected(task=task, documents=task.documents, facts=task.route.given, unread=unread)
    changed = [result for result in evaluate_task(task).documents if is_changed(result)]
    return Expected(
        task=task,
        documents={result.format.id: result.outgoing or result.document for result in changed},
        baselines={result.format.id: baseline_of(result) for result in changed},
        is_change=True,
    )


def _is_a_modify_call(opened: OpenedTask) -> bool:
    """Code names its call. A request in JSON shows it by naming a task without describing one."""
    if opened.is_in_code or opened.is_running or opened.is_lone_document:
        return opened.is_change
    task = opened.task
    names_a_task = {"job-id", "instance-id"} & {*task.identity, *task.details}
    return bool(names_a_task) and not _tells_an_endpoint(task)


def _tells_an_endpoint(task: Task) -> bool:
    route = task.route
    return not api_names()["sides"].keys().isdisjoint([*route.given, *route.unresolved])


def _stated_facts(task: Task) -> dict[str, str]:
    """Return the route without our own defaults, but for those that a file's silence does mean."""
    route = task.route
    meant = ("source-access", "dest-access")
    return {name: value for name, value in route.values.items() if name in (*route.given, *meant)}
