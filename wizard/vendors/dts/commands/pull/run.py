"""One run of `pull`: writes each task that is read, and notes what is amiss."""

from collections.abc import Sequence
from contextlib import closing

from wizard.core.catalog.model import Severity
from wizard.core.drift_reports import Cause
from wizard.core.messages import AnyOf, Message, Sentences, Text
from wizard.core.quoting import shortened, shown
from wizard.core.readers.opened import OpenError
from wizard.operations.given_answers import GivenAnswers
from wizard.vendors.dts import VENDOR
from wizard.vendors.dts.commands.pull.fetching import NotFound, NotListed, NotRead, fetch
from wizard.vendors.dts.commands.pull.file_text import openable_file
from wizard.vendors.dts.commands.pull.folder import Folder, NotWrittenError
from wizard.vendors.dts.commands.pull.redacting import Pulled, Redacted, redacted
from wizard.vendors.dts.commands.pull.report import Report
from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.failures import CloudError
from wizard.vendors.dts.live.listing import ListedTask
from wizard.vendors.dts.live.reading import LiveTask
from wizard.vendors.dts.readers.pulled import why_unread

NO_TASKS = Message(
    "DTS lists no task here. Check that this is the region of the DTS instance, which may not be "
    "that of its source, and that the credentials are those of the right account. Outside China, "
    "only the region's own endpoint may list its tasks."
)
NO_JOB_ID = Message("DTS lists this without a job ID, so it has no file. Is it configured yet?")
NOT_CONFIGURED = Message("The task is not configured yet, so its file has little in it.")
TASK_IS_GONE = Message("DTS no longer lists the task of this file. The file was left as it is.")


class Run:
    def __init__(
        self, *, regions: Sequence[str], job_ids: Sequence[str], folder: Folder, given: GivenAnswers
    ) -> None:
        self.report = Report()
        self._wanted = job_ids
        self._folder = folder
        self._given = given
        self._answered: set[str] = set()
        self._listed: dict[str, set[str]] = {region: set() for region in regions}
        self._not_all_listed: set[str] = set()
        self._subtasks: set[str] = set()  # no list has them, but they may have files
        self._codes: dict[str, str] = {}  # by job ID: how DTS said that it has no such task

    @property
    def exit_status(self) -> int:
        if not self.report.listed:
            return 2 if self._not_all_listed else 1
        return 1 if self.report.has_errors else 0

    def pull(self, cloud: Cloud) -> None:
        with closing(fetch(cloud, list(self._listed), self._wanted)) as events:
            for event in events:
                if isinstance(event, ListedTask):
                    self._note_listed(event)
                elif isinstance(event, NotListed):
                    self._not_all_listed.add(event.region)
                    lead = Message("Not every task could be listed.")
                    self._add_failure("error", event.region, lead, event.error)
                elif isinstance(event, NotFound):
                    self._codes[event.job_id] = event.error.code
                else:
                    self._finish_task(event)
        if self._wanted:
            self._note_tasks_not_found()
        else:
            self._note_what_regions_lack()
        self._note_unused_answers()

    def _note_listed(self, listed: ListedTask) -> None:
        self.report.listed += 1
        self._listed[listed.region].add(listed.job_id)
        if not listed.job_id:
            self.report.not_written += 1
            self.report.add("warning", listed.instance_id or listed.region, NO_JOB_ID)

    def _finish_task(self, event: LiveTask | NotRead) -> None:
        job_id = event.listed.job_id
        if isinstance(event, NotRead):
            self.report.not_written += 1
            # A task may be deleted at any time, and that is no fault unless it was asked for.
            is_deleted = event.error.cause is Cause.GONE and not self._wanted
            lead = Message("The task was listed, but not read.")
            self._add_failure("warning" if is_deleted else "error", job_id, lead, event.error)
        else:
            try:
                self._write(event)
            except NotWrittenError as error:
                self.report.not_written += 1
                self.report.add("error", job_id, Sentences([Message("Not written."), error.text]))
        self.report.show_progress()

    def _write(self, live: LiveTask) -> None:
        safe = redacted(live.as_pulled(), self._given)
        self._answered |= safe.answered
        self._subtasks.update(live.state.get("Subtasks", []))
        try:
            pulled, data = openable_file(safe.pulled)
        except OpenError as error:
            raise NotWrittenError(error.finding.text) from None
        self._note_unread_parts(live, pulled)
        self._folder.write(pulled, data)
        self._note_secrets(live.listed.job_id, safe)
        if pulled["NotRead"]:
            self.report.partial += 1
        else:
            self.report.whole += 1

    def _note_unread_parts(self, live: LiveTask, pulled: Pulled) -> None:
        job_id = live.listed.job_id
        for name, reason in pulled["NotRead"].items():
            fmt = VENDOR.product.formats[name]
            if live.status.lower() == "notconfigured":
                self.report.add("note", job_id, NOT_CONFIGURED)
            elif name in live.errors:
                self._add_failure("error", job_id, why_unread(fmt, ""), live.errors[name])
            else:
                self.report.add("warning", job_id, why_unread(fmt, reason))

    def _note_secrets(self, job_id: str, safe: Redacted) -> None:
        for key in safe.guessed:
            text = Message(
                "{key} looks like a secret, so the file has a reference in its place. If it is "
                "none, pull again with --not-secret and that key.",
                key=shortened(key, 200),
            )
            self.report.add("note", job_id, text)
        for key in safe.in_question:
            text = Message(
                "{key} seems to hold a password, and is in the file as it is. Look at it before "
                "you share the file. Then give that key to --treat-as-secret or --not-secret.",
                key=shortened(key, 200),
            )
            self.report.add("warning", job_id, text)

    def _add_failure(self, severity: Severity, subject: str, lead: Text, error: CloudError) -> None:
        # Two refusals with one code differ in their request IDs, and one of those is enough.
        kind = (lead, error.code) if error.code else None
        self.report.add(severity, subject, Sentences([lead, error.text]), kind)

    def _note_tasks_not_found(self) -> None:
        for job_id in set(self._wanted).difference(*self._listed.values()):
            self.report.add("error", job_id, self._why_not_found(job_id))

    def _why_not_found(self, job_id: str) -> Text:
        if self._not_all_listed:
            return Message("This task was not found, but not every region could be searched.")
        text = Message(
            "DTS has no task with this job ID in {regions}. Check the region, and that it is the "
            "job ID and not the instance ID.",
            regions=AnyOf(self._listed),
        )
        code = self._codes[job_id]
        return Sentences([text, Message("The code is {code}.", code=code)]) if code else text

    def _note_what_regions_lack(self) -> None:
        for region, job_ids in self._listed.items():
            if region in self._not_all_listed:
                continue
            if not job_ids:
                self.report.add("warning", region, NO_TASKS)
            for name in self._folder.files_of_others(region, job_ids | self._subtasks):
                self.report.add("warning", name, TASK_IS_GONE)

    def _note_unused_answers(self) -> None:
        """With a misspelt key, the secret that it was meant to name is in a file."""
        for key in set(self._given.secret) - self._answered:
            text = Message("No task has a value at {key} to treat as a secret.", key=shown(key))
            self.report.add("error", "", text)
        for key in set(self._given.not_secret) - self._answered:
            self.report.add("warning", "", Message("No task has a value at {key}.", key=shown(key)))
