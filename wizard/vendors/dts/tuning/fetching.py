"""The commands that fetch a running task, for someone to paste into a shell."""

import re
from typing import NamedTuple

from wizard.core.exports.shell import quoted
from wizard.core.messages import Message, Text
from wizard.vendors.dts.readers.pulled import JOB_TYPES
from wizard.vendors.dts.rules import REGION

FOLDER = "pulled"
MAX_LENGTH = 100
JOB_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")


class Commands(NamedTuple):
    pull: str
    pulled_file: str
    aliyun: str


def region_problem(region: str) -> Text | None:
    """The region becomes a part of a host name, so quoting it is not enough."""
    if REGION.fullmatch(region) and len(region) <= MAX_LENGTH and not region.startswith("-"):
        return None
    return Message("A region ID has only letters, digits and hyphens, such as cn-hangzhou.")


def job_id_problem(job_id: str) -> Text | None:
    if not job_id or (JOB_ID.fullmatch(job_id) and len(job_id) <= MAX_LENGTH):
        return None
    return Message("This does not look like a job ID. Enter one, as the DTS console shows it.")


def commands_for(region: str, job_id: str, job: str) -> Commands:
    """A value that is missing, or that no command should get, leaves its name in capitals."""
    if not region or region_problem(region):
        region = "REGION"
    if not job_id or not job_id.isprintable() or len(job_id) > MAX_LENGTH:
        job_id = "JOB_ID"
    # Without the "=", a value that starts with "-" is taken for another option.
    id_value = ("=" if job_id.startswith("-") else " ") + quoted(job_id)
    task = f"--RegionId {region} --DtsJobId{id_value} \\\n  --endpoint dts.{region}.aliyuncs.com"
    # The list answers for migrations unless it is told the job type.
    listed = f"--Region {region} --JobType {JOB_TYPES[job]}"
    calls = [f"aliyun dts DescribeDtsJobs {task} {listed} > task.json"]
    if job != "tracking":
        # The CLI does not know this call, and sends it only by force.
        forced = "--force --version 2020-01-01"
        calls.append(f"aliyun dts DescribeDtsJobConfig {task} {forced} > parameters.json")
    return Commands(
        pull=f"replication-wizard pull --region {region} --job-id{id_value} --out {FOLDER}",
        pulled_file=f"{FOLDER}/{job_id if JOB_ID.fullmatch(job_id) else 'JOB_ID'}.json",
        aliyun="\n".join(calls),
    )
