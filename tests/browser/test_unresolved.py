"""A script with values that are only known at run time, from Start to its export."""

import json

from playwright.sync_api import expect

from tests.vendors.dts.samples import OBJECTS

SCRIPT = """\
aliyun dts ConfigureDtsJob --RegionId "$REGION" --JobType SYNC \\
  --SourceEndpointEngineName MySQL --SourceEndpointInstanceType "$KIND" \\
  --DestinationEndpointEngineName MySQL --DestinationEndpointInstanceType RDS \\
  --StructureInitialization true --DataInitialization true --DataSynchronization true \\
  --DbList '{"'$DB'": {"name": "'$DB'", "all": true}}' \\
  --Reserve '{"targetTableMode": "'$MODE'", "triggerMode": "manual", "maxRetryTime": '$RETRY'}'
"""


def test_unresolved_values_stay_in_sight_until_each_is_replaced(wizard):
    page = wizard.page
    page.goto(wizard.url)
    upload = {"name": "create.sh", "mimeType": "text/x-sh", "buffer": SCRIPT.encode()}
    with page.expect_navigation():
        page.set_input_files("[type=file]", upload)
    summary = page.locator("#unresolved summary")

    # The route takes no default for what the script leaves open, not after a reload either.
    page.reload()
    expect(page.locator("#source-access")).to_have_value("")
    wizard.answer({"source-access": "cloud"})
    wizard.press("Continue")

    wizard.set({"triggerMode": "auto"})
    expect(page.locator("#live")).to_contain_text('"auto"')
    wizard.press("Continue to export")
    expect(page.get_by_role("heading", name="Not ready to export")).to_be_visible()
    page.go_back()
    page.reload()
    expect(wizard.input("maxRetryTime")).to_have_value("<unresolved $RETRY>")
    expect(wizard.field("targetTableMode").locator(":checked")).to_have_value("<unresolved $MODE>")

    wizard.set({"maxRetryTime": "900", "targetTableMode": "0"})
    expect(summary.get_by_text("$MODE")).to_be_hidden()
    expect(summary.get_by_text("$RETRY")).to_be_hidden()
    summary.click()
    page.get_by_label("$DB").fill("shop")
    wizard.in_place("#resolve")
    expect(summary.locator("code")).to_have_text(["$REGION"])
    expect(page.locator("#resolve")).to_be_focused()

    assert wizard.exported().keys() == {"targetTableMode", "triggerMode", "maxRetryTime"}
    wizard.press("Objects")
    assert json.loads(wizard.downloaded()) == OBJECTS
