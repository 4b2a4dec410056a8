"""Serves varied tasks until Ctrl+C, to try `pull`, `drift` and `apply` by hand."""

import argparse
from contextlib import suppress

from tests.vendors.dts.stand_in import KEY_ID, REGION, serving
from tests.vendors.dts.stand_in.samples import varied_jobs

parser = argparse.ArgumentParser("python -m tests.vendors.dts.stand_in", description=__doc__)
parser.add_argument("count", nargs="?", type=int, default=60, help="how many tasks")
parser.add_argument("--port", type=int, default=0)
parser.add_argument("--latency", type=float, default=0, help="seconds added to each call")
options = parser.parse_args()

with serving(*varied_jobs(options.count), port=options.port) as dts:
    dts.latency = options.latency
    dts.details_a_second = 40
    dts.key_id = KEY_ID
    print(f"export ALIBABA_CLOUD_ACCESS_KEY_ID={KEY_ID}")
    print("export ALIBABA_CLOUD_ACCESS_KEY_SECRET=made-up-key-secret")
    print("export ALIBABA_CLOUD_ECS_METADATA_DISABLED=true")
    print(f"replication-wizard pull --region {REGION} --out tasks --endpoint {dts.url}", flush=True)
    with suppress(KeyboardInterrupt):
        dts.closing.wait()
