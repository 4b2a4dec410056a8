"""What is known of one running task: its phases, its settings and how it ran."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from wizard.core.catalog.model import Json, Parameter
from wizard.core.documents.flatten import entry_key, flattened, scope_of
from wizard.core.jsontext import as_text
from wizard.core.task import Task
from wizard.core.values.number import whole_number
from wizard.vendors.dts.calls.change import FULL_LIMITS, INCREMENTAL_LIMITS
from wizard.vendors.dts.running_phase import phase_in
from wizard.vendors.dts.terms import Terms, terms_of
from wizard.vendors.dts.tuning.classes import InstanceClass, find_class
from wizard.vendors.dts.tuning.grounds import Phase
from wizard.vendors.dts.tuning.readings import Readings, read_state

THREADS = "sink.task.number"  # every module has it
# The modules that can run each phase. The route allows one of them.
MODULES = {"full": ("03", "60"), "incremental": ("04", "07", "60")}
LIMIT_OBJECTS = {"full": FULL_LIMITS, "incremental": INCREMENTAL_LIMITS}
LIMIT_NAMES = {
    "queries": "dts.datamove.blaster.qps.max",
    "rows": "dts.datamove.source.rps.max",
    "bytes": "dts.datamove.source.bps.max",
}


class Stage(Enum):
    NOT_STARTED = auto()
    FULL = auto()
    INCREMENTAL = auto()
    RETRYING = auto()
    CHANGING = auto()  # its class or its objects
    PAUSED = auto()
    FAILED = auto()
    LOCKED = auto()
    FINISHED = auto()
    UNKNOWN = auto()


STATUSES = {
    Stage.NOT_STARTED: ("notconfigured", "notstarted", "prechecking", "precheckpass", "starting"),
    Stage.FULL: ("initializing",),
    Stage.INCREMENTAL: ("synchronizing", "normal"),
    Stage.RETRYING: ("retrying",),
    Stage.CHANGING: ("upgrade", "downgrade", "modifying"),
    Stage.PAUSED: ("suspending",),
    Stage.FAILED: ("precheckfailed", "migrationfailed", "initializefailed", "failed", "abnormal"),
    Stage.LOCKED: ("locked",),
    Stage.FINISHED: ("finished",),
}


class Setting(NamedTuple):
    """One of the task's Parameters or rate limits."""

    format_id: str
    parameter: Parameter
    value: Json  # None if neither the file nor the vendor gives one
    is_assumed: bool  # the file does not have it, so the value is the vendor's default
    is_unlisted: bool = False  # the task lists the module's Parameters, and this is not among them
    terms: Terms | None = None


@dataclass(frozen=True, kw_only=True)
class RunningTask:
    task: Task  # a change with no edits and no secrets
    state: Mapping[str, Json]  # as `harmless_state` gives it

    @cached_property
    def readings(self) -> Readings:
        return read_state(self.state)

    @property
    def job(self) -> str:
        """The job type, which a DescribeDtsJobDetail reply may not tell."""
        return self.task.route.values.get("job", "")

    @property
    def job_id(self) -> str:
        return as_text(self.task.identity.get("job-id", ""))

    @property
    def destination(self) -> str:
        return self.task.route.values.get("dest", "")

    @property
    def instance_class(self) -> InstanceClass | None:
        return find_class(self.job, self.readings.class_name)

    @property
    def has_parameters(self) -> bool:
        return bool(self._listed)

    @property
    def has_reserve(self) -> bool:
        """A file may lack it, and then the rate limits are not known."""
        return "reserve" in self.task.documents

    @property
    def listed_modules(self) -> set[str]:
        return {scope_of(key) for key in self._listed}

    @property
    def stage(self) -> Stage:
        status = self.readings.status.lower()
        # A migration has one status for all of its phases.
        if status == "migrating":
            return self._stage_of_migration()
        for stage, statuses in STATUSES.items():
            if status in statuses:
                return stage
        return Stage.UNKNOWN

    def _stage_of_migration(self) -> Stage:
        phase = phase_in(self.state)
        if phase == "full" or self.lacks("incremental"):
            return Stage.FULL
        if phase == "incremental" or self.lacks("full"):
            return Stage.INCREMENTAL
        return Stage.UNKNOWN

    def lacks(self, phase: Phase) -> bool:
        phases = self.task.route.state.get("phases")
        if self.job == "tracking":
            return phase == "full"
        return phases is not None and phase not in phases

    def is_past(self, phase: Phase) -> bool:
        if self.stage is Stage.FINISHED:
            return True
        is_copied = self.readings.full_status.lower() == "finished"
        return phase == "full" and (is_copied or self.stage is Stage.INCREMENTAL)

    def may_run(self, phase: Phase) -> bool:
        """Return whether the file's rates can be those of this phase."""
        if self.lacks(phase) or self.is_past(phase):
            return False
        own_stage = Stage.FULL if phase == "full" else Stage.INCREMENTAL
        return self.stage in (own_stage, Stage.UNKNOWN)

    def setting(self, phase: Phase, name: str) -> Setting | None:
        """Return a parameter of the phase's module, or None if the route has no such thing."""
        module = self._module(phase)
        parameter = self._parameter("parameters", f"{module}/{name}")
        if parameter is None:
            return None
        entry = self._listed.get(parameter.key)
        if entry is not None:
            stated = terms_of(entry)
            value = entry.get("value")
            return Setting("parameters", parameter, value, is_assumed=False, terms=stated)
        # A reply can be asked for one module, and then says nothing of the others.
        is_unlisted = module in self.listed_modules
        default = parameter.default
        return Setting("parameters", parameter, default, is_assumed=True, is_unlisted=is_unlisted)

    def limit(self, phase: Phase, kind: str) -> Setting | None:
        """Return a rate limit, or None if the route has no such thing."""
        parameter = self._parameter("reserve", f"{LIMIT_OBJECTS[phase]}/{LIMIT_NAMES[kind]}")
        if parameter is None:
            return None
        value = self._reserve.get(parameter.key, parameter.no_limit)
        return Setting("reserve", parameter, value, is_assumed=not self.has_reserve)

    def shows(self, limit: Setting) -> bool:
        """Return whether the file has a value for the limit, even the one for no limit."""
        return limit.parameter.key in self._reserve

    def limits_in_force(self, phase: Phase) -> dict[str, int]:
        """Return each limit that the file has for the phase, by its kind."""
        in_force = {}
        for kind in LIMIT_NAMES:
            limit = self.limit(phase, kind)
            number = whole_number(limit.value) if limit else None
            if number is not None and number > 0:
                in_force[kind] = number
        return in_force

    def rate(self, phase: Phase, kind: str) -> float | None:
        """Return what the phase moved in a second, in the unit of that kind of limit."""
        if not self.may_run(phase):
            return None
        megabytes = self.readings.megabytes_per_second
        if kind == "bytes" and megabytes is not None:
            return megabytes * 1024 * 1024
        return self.readings.rows_per_second if kind == "rows" else None

    def _module(self, phase: Phase) -> str:
        if not self.job or self.lacks(phase):
            return ""
        for module in MODULES[phase]:
            if self._parameter("parameters", f"{module}/{THREADS}"):
                return module
        return ""

    def _parameter(self, format_id: str, key: str) -> Parameter | None:
        """An engine that the wizard does not know leaves the route open, and rules nothing out."""
        parameter = self.task.product.formats[format_id].parameters.get(key)
        if parameter is None or parameter.when.holds(self.task.route.state) is False:
            return None
        return parameter

    @cached_property
    def _listed(self) -> dict[str, dict[str, Json]]:
        entries = self.task.product.formats["parameters"].containers[""].entries
        assert entries
        listed = {entry_key(entries, row): row for row in self.task.running.get("parameters", [])}
        listed.pop("", None)
        return listed

    @cached_property
    def _reserve(self) -> dict[str, Json]:
        return flattened(self.task.product.formats["reserve"], self.task.documents.get("reserve"))
