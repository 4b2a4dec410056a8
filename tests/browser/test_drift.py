"""Linking a configuration to its task, and reading a report of `drift`."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.test_typed_text import sign_in
from tests.helpers import facts
from tests.library.drift.reporting import JOB, NO_PERMISSION, RETRY_TIME, task
from tools.http_client import first_admin
from tools.server import served

PHONE = {"width": 360, "height": 740}
REMOVED_TABLE = {
    "document": "db-list",
    "key": "shop/Table/refunds",
    "before": {"name": "refunds", "all": True},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with served(tmp_path_factory.mktemp("drift")) as running:
        admin = first_admin(running)
        running.token = admin.create_token()
        running.reviewer = admin.invite("rita", reviewer="on")
        yield running


@pytest.mark.parametrize("javascript", [True, False])
def test_a_task_is_linked_and_its_drift_is_shown(open_wizard, site, javascript):
    wizard = open_wizard(site.url, java_script_enabled=javascript, viewport=PHONE)
    page = wizard.page

    def call(path, body=None):
        headers = {"Authorization": f"Bearer {site.token}"}
        url = f"{site.url}/api/v1/configurations{path}"
        method = "POST" if body else "GET"
        reply = page.request.fetch(url, method=method, data=body, headers=headers)
        assert reply.ok, reply.text()
        return reply.json()

    def look():
        if javascript:  # which axe needs
            audit(page)

    documents = {"reserve": {"targetTableMode": "0", "triggerMode": "manual", "maxRetryTime": 600}}
    new = {"name": "Orders", "route": facts("sync mysql mysql"), "documents": documents}
    pk = call("", new)["id"]
    submitted = call(f"/{pk}/submit", {"revision": 1})
    site.reviewer.send(f"/review/{submitted['id']}/", {"do": "approve"})

    page.goto(f"{site.url}/configurations/{pk}/")
    sign_in(wizard)
    look()
    page.get_by_label("Region").fill("China (Hangzhou)")
    page.get_by_label("Job ID").fill(f' "{JOB}" ')
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("not its name")
    look()
    page.get_by_label("Region").fill("cn-hangzhou")
    wizard.press("Link")
    expect(page.locator("#running-task")).to_contain_text("Not checked")

    found = task([REMOVED_TABLE, RETRY_TIME], [NO_PERMISSION | {"document": "parameters"}])
    call(f"/{pk}/drift", {"revision": 1, "sha256": call(f"/{pk}")["sha256"], "tasks": [found]})
    page.reload()
    expect(page.locator("#running-task")).to_contain_text("shop/Table/refunds")
    look()

    wizard.press("Configurations", "link")
    page.get_by_text("More filters").click()
    page.get_by_label("Running task").select_option("drifted")
    wizard.press("Apply")
    expect(page.locator(".rows > li")).to_have_count(1)
    expect(page.locator(".drift-line")).to_contain_text("2 differences")
    look()

    wizard.press("Orders", "link")
    wizard.press("Unlink")
    expect(page.locator("#running-task")).to_contain_text("No running task is linked yet.")
