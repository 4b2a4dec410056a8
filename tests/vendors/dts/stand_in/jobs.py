"""One task of the stand-in, and how DTS describes it."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

STATUSES = {"MIGRATION": "Migrating", "SYNC": "Synchronizing", "SUBSCRIBE": "Normal"}
INCREMENTAL_CODES = {"MIGRATION": "04", "SYNC": "07"}
PHASES = ("StructureInitialization", "DataInitialization", "DataSynchronization")
REGION = "cn-hangzhou"
# What published replies hold in Reserved, and no request sets.
ADDED_KEYS = {
    "SourceEngineVersion": "8.0",
    "srcNetType": "VPC",
    "destNetType": "VPC",
    "netType": "VPC",
    "srcVpcNetMappingInst": "mapping-1",
    "destVpcNetMappingInst": "mapping-2",
    "originalSrcDbInst": "rm-source",
    "useJobTask": "1",
    "sjobUseJobTask": "1",
    "amp.increment.replicator.compare.all.columns.enable": "true",
}


class Setting(NamedTuple):
    """One of the Parameters that a task lists."""

    default: str
    checking_code: str
    force_restart: str = "false"
    modifiable: str = "true"

    def allows(self, text):
        """It reads "[1-64]" and "[true|false]". Any other code allows every value."""
        inside = self.checking_code.removeprefix("[").removesuffix("]")
        if "|" in inside:
            return text in inside.split("|")
        lowest, _, highest = inside.partition("-")
        if lowest.isdigit() and highest.isdigit():
            return text.isdigit() and int(lowest) <= int(text) <= int(highest)
        return True


FULL_SETTINGS = {
    "sink.task.number": Setting("32", "[1-64]", force_restart="true"),
    "sink.batch.size.maximum": Setting("1024", "[0-1024]"),
}
INCREMENTAL_SETTINGS = {
    "sink.task.number": Setting("32", "[1-64]", force_restart="true"),
    "sink.batch.enable": Setting("false", "[true|false]"),
    "trans.hot.merge.enable": Setting("false", "[true|false]"),
    "sink.connection.idle.second": Setting("86400", "[0-86400]"),
}


def rds(instance):
    return {"EngineName": "MySQL", "InstanceType": "RDS", "InstanceID": instance, "Region": REGION}


@dataclass(kw_only=True)
class Job:
    id: str = "job-1"
    instance_id: str = "dts-1"
    job_type: str = "SYNC"
    direction: str = "Forward"
    reserve: dict = field(default_factory=dict)
    db_list: str = '{"shop": {"name": "shop", "all": true}}'
    limits: dict = field(default_factory=dict)  # by job code, and then by key
    parameters: dict = field(default_factory=dict)  # by (module, name)
    data_types: dict = field(default_factory=dict)  # of tracking: Ddl and Dml
    modifying_for: int = 0  # how many descriptions a new list takes to come into force
    pending_list: str = ""
    descriptions_left: int = 0
    region: str = ""  # without one it is listed in REGION, and its ID is known in every region
    name: str = "orders"
    status: str = ""  # by default, that of a running task of its type
    job_class: str = "small"
    lag_ms: int = 0
    rows_a_second: int = 0
    source: dict = field(default_factory=lambda: rds("rm-source"))
    dest: dict = field(default_factory=lambda: rds("rm-dest"))
    phases: tuple = PHASES
    settings: dict = field(default_factory=dict)  # by (module, name), on top of the usual ones
    more: dict = field(default_factory=dict)  # further fields of both of its descriptions
    in_full_phase: bool = False  # module 03 runs, and the incremental one does not yet
    ignores_changes: bool = False  # every Modify call succeeds, and changes nothing
    service_adds: bool = False  # its replies have the service's own keys, members and defaults
    list_by_url: bool = False  # its replies have DbObjectOssUrl, and an empty DbObject
    subtasks: tuple = ()  # the IDs of the jobs that it is distributed over; they are not listed
    object_edits: int = 0  # each one makes a subtask

    @property
    def current_status(self):
        if self.pending_list:
            return "Modifying"
        if self.status:
            return self.status
        if self.in_full_phase and self.job_type == "SYNC":
            return "Initializing"
        return STATUSES[self.job_type]

    @property
    def running_module(self):
        status = self.current_status.lower()
        if status not in ("initializing", "migrating", "synchronizing"):
            return None
        has_incremental_phase = "DataSynchronization" in self.phases
        if status == "initializing" or self.in_full_phase or not has_incremental_phase:
            return "03"
        return INCREMENTAL_CODES[self.job_type]

    def listed_settings(self):
        if self.job_type == "SUBSCRIBE":
            return {}
        modules = {"03": FULL_SETTINGS, INCREMENTAL_CODES[self.job_type]: INCREMENTAL_SETTINGS}
        usual = {
            (module, name): setting
            for module, settings in modules.items()
            for name, setting in settings.items()
        }
        return usual | self.settings

    def described(self):
        """Return the fields that the list and the detail share."""
        reserve = ADDED_KEYS | self.reserve if self.service_adds else self.reserve
        fields = {
            "DtsJobId": self.id,
            "DtsInstanceID": self.instance_id,
            "DtsJobName": self.name,
            "DtsJobClass": self.job_class,
            "Status": self.current_status,
            "MigrationMode": {phase: phase in self.phases for phase in PHASES},
            "SourceEndpoint": self.source,
            "DestinationEndpoint": self.dest,
            "Reserved": json.dumps(reserve),
            "DbObject": _with_defaults(self.db_list) if self.service_adds else self.db_list,
            "SubscriptionDataType": self.data_types,
        }
        if self.list_by_url:
            fields["DbObject"] = ""
            fields["DbObjectOssUrl"] = "https://lists.invalid/list.json?Signature=made-up-signature"
            fields["DbObjectSize"] = len(self.db_list.encode())
        return fields | self.more

    def phase_statuses(self):
        """Return the progress of the full and the incremental phase, which only the list has."""
        if self.job_type == "SUBSCRIBE":
            return {}
        if self.running_module == "03":
            full = {"Status": "Migrating", "Percent": "40"}
            incremental = {"Status": "NotStarted"}
        else:
            full = {"Status": "Finished", "Percent": "100"}
            incremental = {"Status": "Migrating" if self.running_module else self.current_status}
        phases = {"DataInitialization": full, "DataSynchronization": incremental}
        return {f"{name}Status": phases[name] for name in phases if name in self.phases}


def _with_defaults(db_list):
    """Return the same selection, with what was left out written in, and in another order."""
    databases = json.loads(db_list)
    for name, database in databases.items():
        _fill_in(database, name)
        database.setdefault("state", "normal")
        for table_name, table in database.get("Table", {}).items():
            _fill_in(table, table_name)
            for column_name, column in table.get("column", {}).items():
                column.setdefault("name", column_name)
                column.setdefault("state", "checked")
                column.setdefault("sharedKey", False)
    return json.dumps(databases, sort_keys=True, indent=1)


def _fill_in(entry, name):
    entry.setdefault("name", name)
    entry.setdefault("all", True)
