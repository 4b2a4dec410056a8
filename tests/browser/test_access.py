"""Without JavaScript, by keyboard, on a phone and in both themes."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit

PAGES = [
    "/",
    "/dts/?job=sync&source=mysql&dest=hbase",
    "/dts/reserve/?job=migration&source=mysql&dest=mysql&reserve.privilegeMigration=true"
    "&reserve.maxRetryTime=60&reserve.targetTableMode=2&reserve.destTopic=t",
    "/dts/reserve/?job=tracking&source=mongodb&reserve.srcEngineArchType=2",
    "/dts/reserve/export/?job=sync&source=mysql&dest=mysql&reserve.targetTableMode=2",
    "/dts/reserve/export/?job=sync&source=mysql&dest=kafka",
    "/missing/",
]


def test_every_step_works_without_javascript(open_wizard):
    wizard = open_wizard(java_script_enabled=False)
    page = wizard.page
    page.goto(wizard.url)
    wizard.press("Choose a route", "link")
    page.check("#job-migration")
    page.check("#source-mysql")
    wizard.press("Update")
    page.check("#dest-mysql")
    wizard.press("Continue")
    assert "source=mysql" in page.url
    wizard.set({"privilegeMigration": "true", "maxRetryTime": "60"})
    wizard.press("Update")
    expect(wizard.note("maxRetryTime")).to_contain_text("too short")
    wizard.set({"maxRetryTime": "3600"})
    for user in ("app", "bi"):
        wizard.rows("privilegeDbList", [{"user": user}])
        wizard.press("Update")
    document = wizard.exported()
    assert [row["user"] for row in json.loads(document["privilegeDbList"])] == ["app", "bi"]
    page.get_by_text("Escaped string").click()
    assert json.loads(json.loads(wizard.downloaded())) == document


def test_every_step_works_by_keyboard(wizard):
    page = wizard.page

    def tab_to(selector):
        for _ in range(150):
            page.keyboard.press("Tab")
            if page.locator(selector).and_(page.locator(":focus")).count():
                return
        raise AssertionError(f"Tab never reaches {selector}")

    def enter(selector):
        tab_to(selector)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    page.goto(wizard.url)
    enter("a:has-text('Choose a route')")
    tab_to("#job-migration")
    page.keyboard.press("ArrowUp")
    page.wait_for_url("**job=tracking")
    expect(page.locator("#job-tracking")).to_be_focused()
    tab_to("#source-mysql")
    page.keyboard.press("Space")
    page.wait_for_url("**source=mysql**")
    enter("#next")
    for key, text in (("vpcId", "vpc-1"), ("vswitchId", "vsw-1")):
        tab_to(f"#input-{key}")
        page.keyboard.type(f"{text}\n")
    enter("button:has-text('Continue to export')")
    tab_to("[data-copy]")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert json.loads(wizard.clipboard()) == {"vpcId": "vpc-1", "vswitchId": "vsw-1"}


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 1280), ("light", 375)])
def test_pages_pass_axe_and_fit_the_screen(open_wizard, scheme, width):
    wizard = open_wizard(color_scheme=scheme, viewport={"width": width, "height": 800})
    for path in PAGES:
        wizard.page.goto(wizard.url + path)
        audit(wizard.page)
