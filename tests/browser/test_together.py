"""Approving imported tasks together."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.test_typed_text import sign_in
from tests.helpers import facts
from tests.library.drift.reporting import REGION
from tools.http_client import first_admin
from tools.server import served

TABLES = {name: {"name": name, "all": True} for name in ("orders", "customers")}
OBJECTS = {"shop": {"name": "shop", "all": False, "Table": TABLES}}


@pytest.mark.parametrize("javascript", [True, False])
def test_imported_tasks_are_approved_together(open_wizard, tmp_path, javascript):
    with served(tmp_path) as site:
        token = first_admin(site).invite("ed").create_token()
        wizard = open_wizard(
            site.url, java_script_enabled=javascript, viewport={"width": 375, "height": 740}
        )
        page = wizard.page

        def call(path, body):
            url = f"{site.url}/api/v1/configurations{path}"
            reply = page.request.post(url, data=body, headers={"Authorization": f"Bearer {token}"})
            assert reply.ok, reply.text()
            return reply.json()

        for number in range(3):
            new = {
                "name": f"shop-{number}",
                "intent": None,
                "tags": ["prod"],
                "route": facts("sync mysql mysql"),
                "documents": {"db-list": OBJECTS, "reserve": {"maxRetryTime": 45000 * number}},
                "details": {"region": REGION, "job-id": f"job-{number}"},
            }
            call(f"/{call('', new)['id']}/submit", {"revision": 1})

        page.goto(f"{site.url}/review/")
        sign_in(wizard)
        wizard.press("Approve imported tasks together", "link")
        if javascript:  # which axe needs
            audit(page)
        page.get_by_role("link", name="Tick all on this page").click()
        expect(page.get_by_label("shop-2")).to_be_checked()
        page.get_by_label("shop-2").uncheck()
        wizard.press("Approve the ticked tasks")
        expect(page.locator("main")).to_contain_text("2 tasks are approved.")
        expect(page.locator(".candidates > li")).to_have_count(1)
