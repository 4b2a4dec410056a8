"""A keystroke in Reserve, in a task with a long DbList and in one without."""

import json
from statistics import median

from playwright.sync_api import Browser, FilePayload, Page, sync_playwright

from tools.bench.common import report, worker_megabytes
from tools.bench.live import bench_server, keystroke_waits
from tools.browser import launch

TABLES = 10_000
KEY = "maxRetryTime"
REQUEST = {
    "DtsJobName": "orders",
    "JobType": "SYNC",
    "SourceEndpointInstanceType": "RDS",
    "DestinationEndpointInstanceType": "RDS",
    "Reserve": json.dumps({"targetTableMode": "0", "triggerMode": "manual", KEY: "60"}),
}


def opened(browser: Browser, url: str, request: dict[str, str]) -> Page:
    page = browser.new_context(bypass_csp=True).new_page()
    page.goto(url)
    content = json.dumps(request).encode()
    upload = FilePayload(name="request.json", mimeType="application/json", buffer=content)
    with page.expect_navigation():
        page.set_input_files("[type=file]", upload)
    return page


def run() -> None:
    print(f"a DbList of {TABLES:,} tables")
    tables = {f"table_{n}": {"name": f"table_{n}", "all": True} for n in range(TABLES)}
    db_list = json.dumps({"shop": {"name": "shop", "all": False, "Table": tables}})
    with bench_server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        without = median(keystroke_waits(opened(browser, server.url, REQUEST), KEY))
        page = opened(browser, server.url, REQUEST | {"DbList": db_list})
        if f"table_{TABLES - 1}" not in page.content():
            raise RuntimeError("The page does not hold the list.")
        waits = keystroke_waits(page, KEY)
        memory = worker_megabytes(server)
    ratio = median(waits) / without
    report("keystroke to message without it, median", f"{without:.0f} ms")
    report("keystroke to message with it, median", f"{median(waits):.0f} ms")
    report("with / without (at most 1.5)", f"{ratio:.2f}", ratio <= 1.5)
    report("keystroke to message with it, slowest (200)", f"{max(waits):.0f} ms", max(waits) <= 200)
    report("worker memory after opening it", f"{memory:.0f} MB")
