"""Each failure has a plain message, with the vendor's code and the next step, and no secret."""

import json
import socket
import ssl
import traceback
from urllib.parse import quote, quote_plus

import pytest

from tests.site.test_mail import certificate  # noqa: F401 - a fixture
from tests.vendors.dts.stand_in import KEY_ID, REGION, Job, Reply, serving
from wizard.core.drift_reports import Cause
from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.failures import CloudError

SECRET = 'hunter two"\\é/&'
IN_JSON = json.dumps({"kept": SECRET})
# This call has all its fields in the URL, which the SDK's errors quote.
FIELDS = {"DtsJobId": "job-1", "DbList": "{}", "Reserved": IN_JSON}


def failure_at(url, action="ModifySubscription", hidden=(), **options):
    cloud = Cloud(url, **options)
    cloud.hide(hidden)
    with pytest.raises(CloudError) as raised:
        cloud.call(REGION, action, FIELDS)
    whole = "".join(traceback.format_exception(raised.value))
    assert "hunter" not in whole
    assert "made-up-key" not in whole
    return raised.value


@pytest.fixture
def closed_port():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{not_listening.getsockname()[1]}"


@pytest.mark.parametrize(
    ("status", "code", "cause", "next_step"),
    [
        (404, "InvalidAccessKeyId.NotFound", Cause.NO_CREDENTIALS, "the key is enabled"),
        (400, "SignatureDoesNotMatch", Cause.NO_CREDENTIALS, "belong together"),
        (400, "InvalidSecurityToken.Expired", Cause.NO_CREDENTIALS, "Get a new one"),
        (400, "InvalidTimeStamp.Expired", Cause.NO_CREDENTIALS, "clock"),
        (403, "DTS.Msg.RamPermissionDenied", Cause.NO_PERMISSION, "dts:ModifySubscription"),
        (200, "DTS.Msg.RamPermissionDenied", Cause.NO_PERMISSION, "dts:ModifySubscription"),
        (403, "Forbidden.RAM", Cause.NO_PERMISSION, "dts:ModifySubscription"),
        (400, "Throttling.User", Cause.THROTTLED, "Wait a minute"),
        (200, "Throttling.Api", Cause.THROTTLED, "Wait a minute"),
        (429, "Slower", Cause.THROTTLED, "Wait a minute"),
        (403, "Forbidden.InstanceNotFound", Cause.GONE, "Check the job ID"),
        (200, "InvalidJobId", Cause.GONE, "Check the job ID"),
        (200, "InvalidJobStatus", Cause.REFUSED, "when the task runs"),
        (200, "SomethingNew", Cause.REFUSED, "give support the request ID"),
        (500, "ServiceUnavailable", Cause.NO_REPLY, "Try again later"),
        (200, "InternalError", Cause.NO_REPLY, "Try again later"),
    ],
)
def test_a_code_gets_its_cause_and_its_next_step(dts, status, code, cause, next_step):
    dts.refuse("", code, status=status)
    error = failure_at(dts.url)
    request_id = f"request-{len(dts.received)}"
    assert (error.cause, error.code, error.request_id) == (cause, code, request_id)
    assert f"The code is {code}. The request ID is {request_id}." in str(error)
    assert next_step in str(error)
    assert error.may_have_taken_effect == (cause is Cause.NO_REPLY)
    assert error.stops_everything == (cause is Cause.NO_CREDENTIALS)


def test_a_wrong_key_and_a_missing_permission_say_whose_they_are(dts):
    dts.denied = {"ModifySubscription"}
    assert "no permission" in str(failure_at(dts.url))
    assert "came from the key in the environment" in str(failure_at(dts.url))
    dts.key_id = "another"
    assert "did not accept the key" in str(failure_at(dts.url))


@pytest.mark.parametrize(
    ("code", "is_busy"),
    [
        ("InvalidJobStatus", True),
        ("InvalidTaskStatus", True),
        ("DTS.Msg.OperationDenied.JobStatusModifying", True),
        ("DTS.Msg.ModifyDenied.JobStatusNotRunning", True),
        ("InvalidJobId", False),
        ("DTS.Msg.QueryJobStatusFailed", False),
    ],
)
def test_four_codes_mean_that_the_task_is_busy(dts, code, is_busy):
    dts.refuse("", code, status=400)
    assert failure_at(dts.url).is_task_busy == is_busy


@pytest.mark.parametrize(
    "reply",
    [
        Reply(200, {"Success": False, "ErrCode": "No"}),
        Reply(200, {"Success": "false", "ErrCode": "No"}),
        Reply(200, {"Success": "False", "ErrCode": "No", "ErrMessage": True, "Code": 200}),
        Reply(200, {"ErrCode": "No"}),
        Reply(400, {"ErrCode": "No"}),
        Reply(400, {"Code": "No", "Success": True}),
    ],
)
def test_a_refusal_is_seen_in_each_of_its_shapes(dts, reply):
    dts.fail("", reply)
    error = failure_at(dts.url)
    assert (error.cause, error.code, error.may_have_taken_effect) == (Cause.REFUSED, "No", False)


@pytest.mark.parametrize("body", [{"Success": True}, {"Success": "true", "ErrCode": ""}, {}])
def test_success_is_a_boolean_a_text_or_absent(dts, body):
    dts.fail("", Reply(200, body))
    assert Cloud(dts.url).call(REGION, "ModifySubscription", FIELDS)["RequestId"] == "request-1"


def test_the_vendors_message_gets_its_filling(dts):
    words = {"ErrMessage": "The value of %s is 100% wrong.", "DynamicMessage": "DtsJobId"}
    dts.fail("", Reply(200, {"Success": False, "ErrCode": "No"} | words))
    assert "It says: “The value of DtsJobId is 100% wrong.”" in str(failure_at(dts.url))


@pytest.mark.parametrize(
    "reply",
    [
        Reply(200, "<html>hunter</html>"),
        Reply(502, "<html>hunter</html>"),
        Reply(200, ""),
        Reply(200, []),
        Reply(400, []),
        Reply(200, "null"),
        Reply(200, '{"Success": true}'),
    ],
)
def test_what_is_no_reply_of_dts_is_never_a_success(dts, reply):
    dts.fail("", reply)
    error = failure_at(dts.url)
    assert "is not a reply of DTS" in str(error)
    assert error.may_have_taken_effect


def test_a_refusal_without_a_code_names_the_http_status(dts):
    dts.fail("", Reply(403, "{}"))
    assert "HTTP status 403" in str(failure_at(dts.url))


def test_a_timeout_says_how_to_wait_longer(dts):
    dts.fail("", "hang")
    error = failure_at(dts.url, timeout=0.05)
    assert "did not answer ModifySubscription within 0.05 s" in str(error)
    assert "DTS_TIMEOUT" in str(error)
    assert not error.stops_everything


def test_a_dropped_connection_shows_nothing_of_the_request(dts):
    dts.fail("", "drop")
    assert "ended before DTS answered" in str(failure_at(dts.url))


def test_after_a_refused_connection_nothing_has_changed(closed_port, waits):
    error = failure_at(closed_port)
    assert "cannot be reached, so ModifySubscription was not sent" in str(error)
    assert (error.may_have_taken_effect, error.stops_everything, waits) == (False, True, [])


def test_after_a_name_that_does_not_resolve_nothing_has_changed(closed_port, monkeypatch):
    def unknown(*arguments):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    error = failure_at(closed_port)
    assert (error.may_have_taken_effect, error.stops_everything) == (False, True)


def test_a_proxy_that_says_no_has_passed_nothing_on(dts, closed_port, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", dts.url)  # which does not know CONNECT
    error = failure_at(closed_port.replace("http", "https"))
    assert (dts.connections, error.may_have_taken_effect) == (1, False)


def test_only_a_trusted_certificate_gets_a_request(certificate, monkeypatch):  # noqa: F811
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)
    with serving(Job(), tls=tls) as dts:
        error = failure_at(dts.host)
        assert "SSL_CERT_FILE" in str(error)
        assert (dts.received, error.may_have_taken_effect) == ([], False)

        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert Cloud(dts.host).call(REGION, "ModifySubscription", FIELDS)["Success"] == "true"


@pytest.mark.parametrize(
    "quoted",
    [
        SECRET,
        IN_JSON,
        json.dumps({"kept": SECRET}, ensure_ascii=False),
        json.dumps({"Reserved": IN_JSON}),
        quote(SECRET),
        quote_plus(IN_JSON),
        quote(quote(IN_JSON, safe=""), safe=""),
        f"key {KEY_ID} with made-up-key-secret",
        "x" * 380 + SECRET,
    ],
)
def test_a_value_that_was_named_is_hidden_in_every_spelling(dts, quoted):
    dts.refuse("", "No", message=f"Bad: {quoted}")
    assert "It says: “Bad: " in str(failure_at(dts.url, hidden=[SECRET, ""]))


@pytest.mark.parametrize(
    "quoted",
    ['{"srcKafka": {"passwd": "a hunter"}}', "/?Other=hunter", "POST&%2F&Other%3Dhunter"],
)
def test_what_looks_like_a_secret_is_hidden_though_nobody_named_it(dts, quoted):
    dts.refuse("", "No", message=f"Bad: {quoted}")
    assert "It says: “Bad: " in str(failure_at(dts.url))


def test_the_signed_text_is_not_shown(dts):
    dts.fail("", "http-400")
    assert "string to sign" not in str(failure_at(dts.url))


def test_no_part_of_a_reply_acts_on_the_terminal_or_floods_it(dts):
    escape = "\x1b[2J"
    dts.fail("", Reply(400, {"Code": escape, "RequestId": escape, "Message": escape * 9000}))
    error = failure_at(dts.url)
    assert str(error).isprintable()
    assert len(str(error)) < 1500
    assert (error.code, error.request_id) == ("", "")
