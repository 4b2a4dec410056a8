"""The curl export, run in bash against a mock that holds a preference already."""

import json

import pytest

from tests.helpers import build_request, needs
from tests.vendors.runners import mock_server, run
from wizard.operations.build import build
from wizard.operations.opening import open_task
from wizard.vendors import find_format

NASTY = "a'b\"c $HOME ${x} \\ \\( `id` %s\n中文"
J = "source.connector.database."
EXISTING = {"system.profile.name": "ours", f"{J}encrypt": "false"}


def exported(kind, values, **wish):
    return build(
        build_request(
            find_format("datafusion"), {"source": "sqlserver"}, values, export=kind, **wish
        )
    )


def run_against(read, unset=""):
    """The exit status, and each PUT that the mock received."""
    needs("jq", "curl")
    written = []

    def answer(method, path, headers, body):
        assert (path, headers["Authorization"]) == (
            "/api/v3/namespaces/default/apps/orders/preferences",
            "Bearer token",
        )
        if method == "GET":
            return read
        written.append(json.loads(body))
        return 200, ""

    values = {"encrypt": "true", "applicationName": NASTY, "trustStorePassword": "hunter2"}
    with mock_server(answer) as host:
        details = {"endpoint": f"http://{host}/api/", "namespace": "default"}
        text = exported("curl", values, details=details).output.text
        environment = {
            "AUTH_TOKEN": "token",
            "JOB_NAME": "orders",
            "SOURCE_CONNECTOR_DATABASE_TRUST_STORE_PASSWORD": NASTY,
        }
        environment.pop(unset, None)
        assert "hunter2" not in text
        return run(["bash", "-c", text], environment).returncode, written


def test_it_reads_merges_and_then_writes():
    ours = {f"{J}encrypt": "true", f"{J}applicationName": NASTY, f"{J}trustStorePassword": NASTY}
    assert run_against((200, json.dumps(EXISTING))) == (0, [EXISTING | ours])


@pytest.mark.parametrize(
    "read", [(404, "{}"), (500, "{}"), (200, ""), (200, "<html>"), (200, "null"), (302, "")]
)
def test_it_writes_nothing_if_the_read_fails(read):
    status, written = run_against(read)
    assert (status != 0, written) == (True, [])


@pytest.mark.parametrize(
    "unset", ["AUTH_TOKEN", "JOB_NAME", "SOURCE_CONNECTOR_DATABASE_TRUST_STORE_PASSWORD"]
)
def test_an_unset_blank_stops_it(unset):
    status, written = run_against((200, "{}"), unset)
    assert (status != 0, written) == (True, [])


def test_the_console_text_opens_again_and_refuses_what_a_line_cannot_hold():
    text = exported("text", {"applicationName": "a=b #c"}).output.text
    assert open_task(text).document == {f"{J}applicationName": "a=b #c"}
    assert exported("text", {"applicationName": NASTY}).output is None
