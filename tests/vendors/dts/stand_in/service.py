"""Answers each call as DTS is said to. Codes that the vendor does not publish are made up."""

import json

from tests.vendors.dts.stand_in.jobs import INCREMENTAL_CODES, REGION, Job

TYPES_IN_A_LIST = {"MIGRATION": "online", "SYNC": "sync", "SUBSCRIBE": "subscribe"}
RUNNING = ("initializing", "migrating", "synchronizing", "normal")


class RefusedError(Exception):
    """DTS answers with HTTP 200, and says in the body that the call failed."""


class Service:
    def __init__(self, *jobs):
        self.jobs = {job.id: job for job in jobs}
        self._replies_by_token = {}

    def add(self, **values):
        """Add a task. Two with one instance ID, of which one is "Reverse", are a two-way sync."""
        job = Job(**{"region": REGION} | values)
        self.jobs[job.id] = job
        return job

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
        token = fields.get("ClientToken", "")
        if len(token) > 64 or not token.isascii():
            raise RefusedError("InvalidClientToken")
        if token in self._replies_by_token:
            return self._replies_by_token[token]
        job = self._job_of_instance(fields["DtsInstanceId"], fields)
        if job.current_status == "Modifying":
            raise RefusedError("DTS.Msg.OperationDenied.JobStatusModifying")
        if fields.get("ModifyTypeEnum") == "UPDATE_RESERVED":
            reply = self._merge_reserve(job, fields["Reserved"])
        else:
            reply = self._edit_objects(job, fields["DbList"])
        if token:
            self._replies_by_token[token] = reply
        return reply

    def _merge_reserve(self, job, text):
        if job.current_status.lower() not in RUNNING:
            raise RefusedError("DTS.Msg.ModifyDenied.JobStatusNotRunning")
        if not job.ignores_changes:
            # A merge removes no key, and has no effect on the limits in force.
            job.reserve |= json.loads(text)
        return {"Success": True, "DtsJobId": job.id}

    def _edit_objects(self, job, text):
        if job.job_type != "SYNC":
            raise RefusedError("InvalidJobType")
        if job.current_status.lower() not in ("synchronizing", "failed"):
            raise RefusedError("InvalidJobStatus")
        self._replace_list(job, text)
        job.object_edits += 1
        return {"Success": True, "DtsJobId": f"{job.id}-edit-{job.object_edits}"}

    def modify_subscription(self, fields):
        job = self._named_job(fields, "DtsInstanceId")
        self._replace_list(job, fields["DbList"])
        if not job.ignores_changes:
            for name in ("Ddl", "Dml"):
                sent = fields.get(f"SubscriptionDataType{name.upper()}", "")
                job.data_types[name] = sent.lower() == "true"
        return {"Success": "true"}

    def _replace_list(self, job, text):
        if len(text.encode()) > 1024 * 1024 or not isinstance(json.loads(text), dict):
            raise RefusedError("InvalidDbList")
        if job.ignores_changes:
            return
        if job.modifying_for:
            job.pending_list = text
            job.descriptions_left = job.modifying_for
        else:
            job.db_list = text

    def modify_dynamic_config(self, fields):
        job = self._job(fields)
        code = fields["JobCode"]
        limits = json.loads(fields["ConfigList"])
        if code not in ("03", INCREMENTAL_CODES.get(job.job_type)):
            raise RefusedError("InvalidJobCode")
        if not all(isinstance(limit, int) for limit in limits.values()):
            raise RefusedError("InvalidConfigList")
        is_enabled = code != "03" or fields.get("EnableLimit", "").lower() == "true"
        if is_enabled and not job.ignores_changes:
            job.limits.setdefault(code, {}).update(limits)
        return {"Success": True}

    def modify_dts_job_config(self, fields):
        job = self._job(fields)
        entries = json.loads(fields["Parameters"])
        values = {(entry["module"], entry["name"]): entry["value"] for entry in entries}
        if job.ignores_changes:
            return {}
        for (module, name), value in values.items():
            setting = job.listed_settings().get((module, name))
            # The Parameters of a distributed task are set on its subtasks.
            if setting is None or setting.modifiable.lower() == "false" or job.subtasks:
                raise RefusedError("InvalidParameter.NotModifiable")
            if not setting.allows(_as_text(value)):
                raise RefusedError("InvalidParameter.OutOfRange")
            if module != job.running_module:
                raise RefusedError("InvalidParameter.ModuleNotRunning")
        job.parameters |= values
        return {}

    def describe_dts_job_detail(self, fields):
        job = self._named_job(fields, "DtsInstanceID")
        if job.pending_list and not job.descriptions_left:
            job.db_list = job.pending_list
            job.pending_list = ""
        job.descriptions_left = max(job.descriptions_left - 1, 0)
        detail = {
            "Success": True,
            "JobType": "sync",  # here it only means that it is no subtask
            "SynchronizationDirection": job.direction,
            "Delay": job.lag_ms,
        }
        if job.subtasks:
            detail["SubDistributedJob"] = [{"DtsJobId": job_id} for job_id in job.subtasks]
        if job.object_edits:
            latest = {"DtsJobId": f"{job.id}-edit-{job.object_edits}", "JobType": "subSync"}
            detail["SubSyncJob"] = [latest]
        return detail | job.described()

    def describe_dts_job_config(self, fields):
        job = self._job(fields)
        rows = []
        for (module, name), setting in job.listed_settings().items():
            row = {
                "Module": module,
                "Name": name,
                "RunningValue": _as_text(job.parameters.get((module, name), setting.default)),
                "DefaultValue": setting.default,
                "CheckingCode": setting.checking_code,
                "Modifiable": setting.modifiable,
                "ForceRestart": setting.force_restart,
            }
            if fields.get("Module", module) == module:
                rows.append(row)
        return {"Parameters": rows}

    def describe_dts_jobs(self, fields):
        wanted = (fields["Region"], fields.get("JobType", "MIGRATION"), "Forward")
        subtasks = {job_id for job in self.jobs.values() for job_id in job.subtasks}
        jobs = [
            job
            for job in self.jobs.values()
            if (job.region or REGION, job.job_type, job.direction) == wanted
            and job.id not in subtasks
        ]
        if "DtsJobId" in fields:
            jobs = [job for job in jobs if job.id in fields["DtsJobId"].split(",")]
        if "DtsInstanceId" in fields:
            jobs = [job for job in jobs if job.instance_id in fields["DtsInstanceId"].split(",")]
        size = int(fields.get("PageSize", 20))
        if size not in (10, 20, 30):
            raise RefusedError("InvalidPageSize")
        start = (int(fields.get("PageNumber", 1)) - 1) * size
        rows = [self._row(job, fields) for job in jobs[start : start + size]]
        return {"Success": True, "TotalRecordCount": len(jobs), "DtsJobList": rows}

    def _row(self, job, fields):
        row = {
            "JobType": TYPES_IN_A_LIST[job.job_type],
            "Delay": job.lag_ms // 1000 if job.job_type == "SYNC" else job.lag_ms,
            "Performance": {"Rps": str(job.rows_a_second), "Flow": "0"},
            "ReverseJob": {},
            **job.phase_statuses(),
            **job.described(),
        }
        if fields.get("WithoutDbList", "").lower() == "true":
            del row["DbObject"]
        if job.direction == "Reverse":
            return row | {"DtsJobDirection": "Reverse"}
        for other in self.jobs.values():
            if (other.instance_id, other.direction) == (job.instance_id, "Reverse"):
                row |= {"DtsJobDirection": "Forward", "ReverseJob": self._row(other, fields)}
        return row

    def _named_job(self, fields, instance_field):
        if "DtsJobId" in fields:
            return self._job(fields)
        return self._job_of_instance(fields.get(instance_field), fields)

    def _job_of_instance(self, instance_id, fields):
        wanted = (instance_id, fields.get("SynchronizationDirection", "Forward"))
        jobs = [job for job in self.jobs.values() if (job.instance_id, job.direction) == wanted]
        # Tests often leave several tasks with the default instance ID.
        jobs.sort(key=lambda job: job.id != fields.get("DtsJobId"))
        if not jobs or not _is_in_region(jobs[0], fields):
            raise RefusedError("Forbidden.InstanceNotFound")
        return jobs[0]

    def _job(self, fields):
        job = self.jobs.get(fields.get("DtsJobId"))
        if job is None or not _is_in_region(job, fields):
            raise RefusedError("InvalidJobId")
        return job


def _is_in_region(job, fields):
    return job.region in ("", fields.get("RegionId"))


def _as_text(value):
    return value if isinstance(value, str) else json.dumps(value)
