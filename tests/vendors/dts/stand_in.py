"""A stand-in for DTS on loopback. It keeps tasks, changes them as DTS is said to, and can fail.

To teach it another call, add a method with the call's name in snake case.
"""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlsplit

from wizard.vendors.dts.api_names import snake_case

# The ways in which a call can fail. Those with a text quote the request, as real errors can.
FAILURES = ("text-false", "false", "http-400", "not-json", "hang", "drop")
# The call takes effect, and its reply never arrives.
LOST_REPLY = "lost-reply"
STATUSES = {"MIGRATION": "Migrating", "SYNC": "Synchronizing", "SUBSCRIBE": "Normal"}
INCREMENTAL_CODES = {"MIGRATION": "04", "SYNC": "07"}
TYPES_IN_A_LIST = {"MIGRATION": "online", "SYNC": "sync", "SUBSCRIBE": "subscribe"}
PHASES = ("StructureInitialization", "DataInitialization", "DataSynchronization")
REGION = "cn-hangzhou"


class Setting(NamedTuple):
    """One of the Parameters that a task lists."""

    default: str
    checking_code: str
    force_restart: str = "false"
    modifiable: str = "true"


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


class Received(NamedTuple):
    action: str
    fields: dict[str, str]
    headers: dict[str, str]  # with names in lower case


class RefusedError(Exception):
    """DTS answers with HTTP 200, and says in the body that the call failed."""


@dataclass(kw_only=True)
class Job:
    id: str = "job-1"
    instance_id: str = "dts-1"
    job_type: str = "SYNC"
    direction: str = "Forward"
    reserve: dict = field(default_factory=dict)
    db_list: str = "{}"
    limits: dict = field(default_factory=dict)  # by job code, and then by key
    parameters: dict = field(default_factory=dict)  # by (module, name)
    data_types: dict = field(default_factory=dict)  # of tracking: Ddl and Dml
    modifying_for: int = 0  # how many descriptions a new list takes to come into force
    pending_list: str = ""
    descriptions_left: int = 0
    region: str = REGION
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
        running = self.status or STATUSES[self.job_type]
        return {
            "DtsJobId": self.id,
            "DtsInstanceID": self.instance_id,
            "DtsJobName": self.name,
            "DtsJobClass": self.job_class,
            "Status": "Modifying" if self.pending_list else running,
            "MigrationMode": {phase: phase in self.phases for phase in PHASES},
            "SourceEndpoint": self.source,
            "DestinationEndpoint": self.dest,
            "Reserved": json.dumps(self.reserve),
            "DbObject": self.db_list,
            "SubscriptionDataType": self.data_types,
        } | self.more


class StandIn:
    def __init__(self, *jobs):
        self.jobs = {job.id: job for job in jobs}
        self.received = []
        self.failures = {}  # one of FAILURES, by the number of the call, which starts at 1
        self.host = ""  # with its port, once it serves
        self.closing = threading.Event()

    @property
    def url(self):
        return f"http://{self.host}"

    def add(self, **values):
        """Add a task. Two with one instance ID, of which one is "Reverse", are a two-way sync."""
        job = Job(**values)
        self.jobs[job.id] = job
        return job

    def calls_of(self, prefix):
        return [call for call in self.received if call.action.startswith(prefix)]

    def answer(self, call):
        try:
            body = getattr(self, snake_case(call.action))(call.fields)
        except RefusedError as error:
            body = {"Success": False, "ErrCode": str(error)}
        return {"RequestId": f"request-{len(self.received)}", **body}

    def configure_dts_job(self, fields):
        job = Job(
            id=fields.get("DtsJobId", f"job-{len(self.jobs) + 1}"),
            instance_id=fields.get("DtsInstanceId", ""),
            job_type=fields.get("JobType", "SUBSCRIBE"),
            direction=fields.get("SynchronizationDirection", "Forward"),
            reserve=json.loads(fields["Reserve"]),
            db_list=fields["DbList"],
        )
        self.jobs[job.id] = job
        return {"Success": "true", "DtsJobId": job.id}

    configure_subscription = configure_dts_job

    def modify_dts_job(self, fields):
        job = self._job_of_instance(fields["DtsInstanceId"], fields)
        if job.pending_list:
            raise RefusedError("DTS.Msg.OperationDenied.JobStatusModifying")
        if fields.get("ModifyTypeEnum") == "UPDATE_RESERVED":
            # A merge removes no key, and has no effect on the limits in force.
            job.reserve |= json.loads(fields["Reserved"])
        elif job.job_type == "SYNC":
            self._replace_list(job, fields["DbList"])
        else:
            raise RefusedError("InvalidJobType")
        return {"Success": True, "DtsJobId": job.id}

    def modify_subscription(self, fields):
        job = self._named_job(fields, "DtsInstanceId")
        self._replace_list(job, fields["DbList"])
        for name in ("Ddl", "Dml"):
            sent = fields.get(f"SubscriptionDataType{name.upper()}", "")
            job.data_types[name] = sent.lower() == "true"
        return {"Success": "true"}

    def _replace_list(self, job, text):
        if len(text.encode()) > 1024 * 1024 or not isinstance(json.loads(text), dict):
            raise RefusedError("InvalidDbList")
        if job.modifying_for:
            job.pending_list = text
            job.descriptions_left = job.modifying_for
        else:
            job.db_list = text

    def modify_dynamic_config(self, fields):
        job = self._job(fields)
        code = fields["JobCode"]
        limits = json.loads(fields["ConfigList"])
        if code not in ("03", INCREMENTAL_CODES[job.job_type]):
            raise RefusedError("InvalidJobCode")
        if not all(isinstance(limit, int) for limit in limits.values()):
            raise RefusedError("InvalidConfigList")
        if code != "03" or fields.get("EnableLimit", "").lower() == "true":
            job.limits.setdefault(code, {}).update(limits)
        return {"Success": True}

    def modify_dts_job_config(self, fields):
        job = self._job(fields)
        for entry in json.loads(fields["Parameters"]):
            job.parameters[entry["module"], entry["name"]] = entry["value"]
        return {}

    def describe_dts_job_detail(self, fields):
        job = self._named_job(fields, "DtsInstanceID")
        if job.pending_list and not job.descriptions_left:
            job.db_list = job.pending_list
            job.pending_list = ""
        job.descriptions_left = max(job.descriptions_left - 1, 0)
        return {
            "Success": True,
            "JobType": "sync",  # here it only means that it is no subtask
            "SynchronizationDirection": job.direction,
            "Delay": job.lag_ms,
        } | job.described()

    def describe_dts_job_config(self, fields):
        job = self._job(fields)
        rows = []
        for (module, name), setting in job.listed_settings().items():
            value = job.parameters.get((module, name), setting.default)
            row = {
                "Module": module,
                "Name": name,
                "RunningValue": value if isinstance(value, str) else json.dumps(value),
                "DefaultValue": setting.default,
                "CheckingCode": setting.checking_code,
                "Modifiable": setting.modifiable,
                "ForceRestart": setting.force_restart,
            }
            rows.append(row)
        return {"Parameters": rows}

    def describe_dts_jobs(self, fields):
        wanted = (fields["Region"], fields.get("JobType", "MIGRATION"), "Forward")
        jobs = [
            job for job in self.jobs.values() if (job.region, job.job_type, job.direction) == wanted
        ]
        if "DtsJobId" in fields:
            jobs = [job for job in jobs if job.id in fields["DtsJobId"].split(",")]
        if "DtsInstanceId" in fields:
            jobs = [job for job in jobs if job.instance_id in fields["DtsInstanceId"].split(",")]
        size = int(fields.get("PageSize", 20))
        if size not in (10, 20, 30):
            raise RefusedError("InvalidPageSize")
        start = (int(fields.get("PageNumber", 1)) - 1) * size
        rows = [self._row(job) for job in jobs[start : start + size]]
        return {"Success": True, "TotalRecordCount": len(jobs), "DtsJobList": rows}

    def _row(self, job):
        row = {
            "JobType": TYPES_IN_A_LIST[job.job_type],
            "Delay": job.lag_ms // 1000 if job.job_type == "SYNC" else job.lag_ms,
            "Performance": {"Rps": str(job.rows_a_second), "Flow": "0"},
            "ReverseJob": {},
        } | job.described()
        if job.direction == "Reverse":
            return row | {"DtsJobDirection": "Reverse"}
        for other in self.jobs.values():
            if (other.instance_id, other.direction) == (job.instance_id, "Reverse"):
                row |= {"DtsJobDirection": "Forward", "ReverseJob": self._row(other)}
        return row

    def _named_job(self, fields, instance_field):
        if "DtsJobId" in fields:
            return self._job(fields)
        return self._job_of_instance(fields.get(instance_field), fields)

    def _job_of_instance(self, instance_id, fields):
        wanted = (instance_id, fields.get("SynchronizationDirection", "Forward"))
        for job in self.jobs.values():
            if (job.instance_id, job.direction) == wanted:
                return job
        raise RefusedError("Forbidden.InstanceNotFound")

    def _job(self, fields):
        if fields.get("DtsJobId") not in self.jobs:
            raise RefusedError("InvalidJobId")
        return self.jobs[fields["DtsJobId"]]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        dts = self.server.dts
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        query = urlsplit(self.path).query
        fields = dict(parse_qsl(f"{query}&{body}", keep_blank_values=True))
        headers = {name.lower(): value for name, value in self.headers.items()}
        call = Received(headers["x-acs-action"], fields, headers)
        dts.received.append(call)
        failure = dts.failures.get(len(dts.received))
        if failure is None:
            self._send(200, json.dumps(dts.answer(call)))
        elif failure == LOST_REPLY:
            dts.answer(call)
        elif failure == "hang":
            dts.closing.wait()
        elif failure == "not-json":
            self._send(200, "<html>Sign in to use this network.</html>")
        elif failure == "http-400":
            message = f"The string to sign is: POST&%2F&{quote(query, safe='')}"
            reply = {"RequestId": "r", "Code": "SignatureDoesNotMatch", "Message": message}
            self._send(400, json.dumps(reply))
        elif failure != "drop":
            reply = {
                "RequestId": "r",
                "Success": "false" if failure == "text-false" else False,
                "ErrCode": "InvalidParameter",
                "DynamicMessage": fields.get("SourceEndpointPassword", ""),
            }
            self._send(200, json.dumps(reply))

    def _send(self, status, text):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


@contextmanager
def serving(*jobs):
    """Yield a StandIn that has these tasks, and answers at its `host` over plain HTTP."""
    dts = StandIn(*jobs)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.dts = dts
        dts.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield dts
        finally:
            dts.closing.set()
            server.shutdown()
