"""Opening, mending, changing and comparing documents."""

import json

from playwright.sync_api import expect

from tests.browser.audit import audit

# Values that a form would alter if it took them for edits.
AWKWARD = {
    "zz": {"n": 1.0, "s": " <b> "},
    "maxRetryTime": 7200,
    "definer": "false",
    "etlOperatorCtl": "Y",
    "etlOperatorSetting": "\na\r\nb\rc\0 ",
    "privilegeMigration": True,
    "privilegeDbList": [{"user": "a\nb", "host": "%", "oldHost": "%", "is_migrate": "true"}],
    "sqlparser.dms.original.ddl": True,
    "fullDynamicConfig": {"dts.datamove.source.bps.max": "1000"},
    "dataCheckConfigure": '{ "fullDataCheck": true }',
    "srcHostPorts": "",
    "startTime": 1772323200,
    "adsSqlType": "update,insert",
    "srcConnArgs": {"a": False, "b": " 1"},
    "destTopic": "t",
}


def paste(wizard, text):
    wizard.page.goto(wizard.url)
    wizard.page.fill("#document", text)
    wizard.press("Open and check")


def in_place(wizard, locator):
    drawn = wizard.page.query_selector("#wizard")
    locator.first.click()
    wizard.page.wait_for_function("form => !form.isConnected", arg=drawn)


def test_untouched_values_survive_the_form_with_and_without_a_route(wizard):
    paste(wizard, json.dumps(AWKWARD))
    wizard.press("Skip the route")
    assert json.dumps(wizard.exported()) == json.dumps(AWKWARD)
    wizard.page.goto(wizard.url)
    paste(wizard, json.dumps(AWKWARD))
    wizard.answer({"job": "migration"})
    wizard.press("Continue")
    wizard.set({"srcSSL": "1"})
    expect(wizard.page.locator("#live pre")).to_contain_text("srcSSL")
    wizard.page.reload()
    expect(wizard.page.locator("#others")).to_contain_text("destTopic")
    assert json.dumps(wizard.exported()) == json.dumps(AWKWARD | {"srcSSL": "1"})


def test_text_that_is_not_json_stays_in_the_box(wizard):
    paste(wizard, "\n{'a': 1}")
    expect(wizard.page.locator("#document-error")).to_contain_text("Line 2, column 2")
    expect(wizard.page.locator("#document")).to_have_value("\n{'a': 1}")


def test_an_uploaded_file_opens_and_its_slips_are_fixed_in_one_click(wizard):
    page = wizard.page
    reserve = {"triggerMode": "Auto", "maxRetrytime": 7200, "junk": 1}
    request = {"JobType": "SYNC", "Reserve": json.dumps(reserve)}
    request |= {f"{end}EndpointInstanceType": "RDS" for end in ("Source", "Destination")}
    page.goto(wizard.url)
    upload = {
        "name": "r.json",
        "mimeType": "text/plain",
        "buffer": json.dumps(request).encode("utf-16"),
    }
    with page.expect_navigation():
        page.set_input_files("[type=file]", upload)
    expect(page.locator("h1")).to_have_text("Sync MySQL to MySQL")
    audit(page)
    in_place(wizard, wizard.note("triggerMode").get_by_role("button"))
    in_place(wizard, page.get_by_role("button", name="Move to maxRetryTime"))
    in_place(wizard, page.get_by_role("button", name="Remove (junk)"))
    wizard.press("Explain")
    expect(page.locator("main")).to_contain_text("Default: 43200 s = 12 h")
    audit(page)
    assert wizard.exported() == {"triggerMode": "auto", "maxRetryTime": 7200}


def test_a_dropped_file_opens(wizard):
    wizard.page.goto(wizard.url)
    drop = (
        "() => { const d = new DataTransfer(); d.items.add(new File(['[]'], 'p.json')); return d; }"
    )
    with wizard.page.expect_navigation():
        wizard.page.dispatch_event(
            "h1", "drop", {"dataTransfer": wizard.page.evaluate_handle(drop)}
        )
    expect(wizard.page.locator("main")).to_contain_text("Parameters opened")


def test_two_dropped_files_are_refused(wizard):
    wizard.page.goto(wizard.url)
    drop = """() => {
        const data = new DataTransfer();
        for (const name of ["a.json", "b.json"]) data.items.add(new File(["[]"], name));
        return data;
    }"""
    wizard.page.dispatch_event("h1", "drop", {"dataTransfer": wizard.page.evaluate_handle(drop)})
    expect(wizard.page.locator("#document-error")).to_have_text("Drop one file at a time.")


def test_a_change_its_details_and_its_undoing(wizard):
    page = wizard.page
    paste(wizard, '{"maxRetryTime": 7200, "srcSSL": "0"}')
    wizard.press("Skip the route")
    in_place(wizard, page.locator("#intent-change"))
    wizard.set({"maxRetryTime": "1h"})
    assert wizard.exported() == {"maxRetryTime": "3600"}
    page.get_by_text("aliyun CLI").click()
    wizard.set({"instance-id": "dts-1"})
    expect(page.locator("#text-aliyun")).to_contain_text("--DtsInstanceId dts-1")
    audit(page)
    in_place(wizard, page.locator("#undo-yes"))
    page.reload()
    expect(page.locator("#undo-yes")).to_have_attribute("aria-pressed", "true")
    text = wizard.downloaded()
    assert """--Reserved '{"maxRetryTime":7200}'""" in text
    assert "dts-1" in text


def test_a_wrong_detail_is_said_beside_its_field(wizard):
    wizard.go("sync mysql mysql")
    wizard.press("Continue to export")
    wizard.set({"delay-seconds": "soon"})
    expect(wizard.note("delay-seconds")).to_contain_text("is not a whole number")
    assert wizard.page.request.get(
        wizard.url + wizard.page.get_attribute("text=JSON Schema", "href")
    ).ok


def test_either_direction_of_a_two_way_sync_can_be_exported(wizard):
    wizard.go("sync mysql:cen mysql two-way=true")
    wizard.set({"srcInstanceId": "cen-1", "destSSL": "1", "filterDDL": "true"})
    wizard.press("Continue to export")
    wizard.press("Switch to the other direction")
    document = wizard.exported()
    assert (document["destInstanceId"], document["srcSSL"]) == ("cen-1", "1")
    assert not {"srcInstanceId", "destSSL", "filterDDL"} & set(document)
    assert "--SynchronizationDirection Reverse" in wizard.page.text_content("#text-aliyun")


def test_compare(wizard):
    page = wizard.page
    page.goto(f"{wizard.url}/diff/")
    page.fill("#before", '{"maxRetryTime": 600, "srcSSL": "0"}')
    page.fill("#after", '{"srcSSL": "1", "maxRetryTime": "600"}')
    wizard.press("Compare")
    expect(page.locator("tbody tr")).to_have_count(1)
    audit(page)


def test_the_api_docs_draw_under_the_content_security_policy(wizard):
    wizard.page.goto(f"{wizard.url}/api/v1/docs")
    expect(wizard.page.get_by_text("/api/v1/build").first).to_be_visible()
