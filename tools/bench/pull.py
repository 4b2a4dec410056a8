"""`pull`: 200 tasks from the stand-in, against what the rate limit and the concurrency allow."""

import math
import os
import subprocess
import time
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.vendors.dts.stand_in import KEY_ID, REGION, Job, serving
from tests.vendors.dts.stand_in.samples import varied_jobs
from tools.bench.common import report
from tools.server import COMMAND
from wizard.vendors.dts.live.pacing import CALLS_A_SECOND, DETAILS_A_SECOND
from wizard.vendors.dts.live.paging import PAGE_SIZE
from wizard.vendors.dts.live.workers import CONCURRENT_CALLS

TASKS = 200
LATENCY = 0.1
RUNS = 3
TARGET = 1.3
MADE_UP_ACCOUNT = {
    "ALIBABA_CLOUD_ACCESS_KEY_ID": KEY_ID,
    "ALIBABA_CLOUD_ACCESS_KEY_SECRET": "made-up-key-secret",
    "ALIBABA_CLOUD_ECS_METADATA_DISABLED": "true",
    "no_proxy": "127.0.0.1",
}


class Pull(NamedTuple):
    seconds: float
    throttled: int


def bound_in_seconds(jobs: list[Job]) -> float:
    """Return the time that the limits allow for the calls that the tasks need, at an even pace."""
    rows = Counter(job.job_type for job in jobs if job.direction == "Forward")
    calls = {
        "DescribeDtsJobs": sum(math.ceil(count / PAGE_SIZE) for count in rows.values()),
        "DescribeDtsJobDetail": len(jobs),
        "DescribeDtsJobConfig": sum(job.job_type != "SUBSCRIBE" for job in jobs),
    }
    by_rate_limit = max(count / CALLS_A_SECOND[action] for action, count in calls.items())
    by_concurrency = sum(calls.values()) * LATENCY / CONCURRENT_CALLS
    return max(by_rate_limit, by_concurrency)


def timed_pull(jobs: list[Job]) -> Pull:
    """Time the real command from its start to its exit."""
    with serving(*jobs) as dts, TemporaryDirectory() as folder:
        dts.latency = LATENCY
        dts.details_a_second = DETAILS_A_SECOND
        command = [str(COMMAND), "pull", "--region", REGION, "--out", folder, "--endpoint", dts.url]
        began = time.perf_counter()
        subprocess.run(command, env=os.environ | MADE_UP_ACCOUNT, capture_output=True, check=True)
        seconds = time.perf_counter() - began
        if len(list(Path(folder).iterdir())) != TASKS:
            raise RuntimeError("Not every task has its file.")
        return Pull(seconds, dts.throttled)


def run() -> None:
    print(f"pull: {TASKS} tasks, with {LATENCY * 1000:.0f} ms added to each call")
    jobs = varied_jobs(TASKS)  # type: ignore[no-untyped-call]
    bound = bound_in_seconds(jobs)
    pulls = [timed_pull(jobs) for _ in range(RUNS)]
    seconds = median(each.seconds for each in pulls)
    throttled = sum(each.throttled for each in pulls)
    report(f"what the rate limit and {CONCURRENT_CALLS} calls at once allow", f"{bound:.2f} s")
    report("the whole command, with its start", f"{seconds:.2f} s")
    ratio = seconds / bound
    report(f"pull against that bound (at most {TARGET}x)", f"{ratio:.2f}x", ratio <= TARGET)
    report("calls of pull that were throttled (none)", str(throttled), throttled == 0)
