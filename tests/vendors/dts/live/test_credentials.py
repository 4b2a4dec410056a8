"""Where the key comes from. The SDK reads its settings at import, so each case is a process."""

import json

import pytest

from tests.vendors.dts.live.running import run_apart
from tests.vendors.dts.stand_in import REGION
from wizard.core.drift_reports import Cause
from wizard.vendors.dts.live import credentials
from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.failures import CloudError

JOB = {"DtsJobId": "job-1"}
ONE_CALL = """
import sys
from wizard.vendors.dts.live.cloud import Cloud, CloudError

cloud = Cloud(sys.argv[1], on_note=print)
try:
    cloud.call("cn-hangzhou", "DescribeDtsJobDetail", {"DtsJobId": "job-1"})
except CloudError as error:
    sys.exit(f"{error.cause}: {error}")
print(cloud.identity)
"""


@pytest.fixture
def call(dts, tmp_path):
    dts.add()
    dts.key_id = None

    def one_call(**variables):
        env = {f"ALIBABA_CLOUD_{name}": value for name, value in variables.items()}
        # With DEBUG=sdk, the SDK logs each request with its signed headers.
        return run_apart(ONE_CALL, tmp_path, dts.url, env=env | {"DEBUG": "sdk"})

    return one_call


@pytest.fixture
def profiles(tmp_path):
    listed = [
        {"name": name, "mode": "AK", "access_key_id": f"of-{name}", "access_key_secret": "made-up"}
        for name in ("test", "prod")
    ]
    (tmp_path / ".aliyun").mkdir()
    (tmp_path / ".aliyun/config.json").write_text(
        json.dumps({"current": "test", "profiles": listed})
    )


def key_used(dts):
    (call,) = dts.received
    return call.headers["authorization"].partition("Credential=")[2].partition(",")[0]


def test_without_credentials_nothing_is_sent(dts, call):
    done = call()
    assert done.returncode == 1
    assert done.stderr.startswith("no-credentials: No credentials for Alibaba Cloud were found.")
    assert done.stderr.count("\n") == 1
    assert dts.received == []


def test_the_current_profile_is_used_and_the_sdk_logs_nothing(dts, call, profiles):
    done = call()
    assert (done.stdout, done.stderr) == ("the current profile of the aliyun CLI\n", "")
    assert key_used(dts) == "of-test"


def test_a_named_profile_is_used(dts, call, profiles):
    assert call(PROFILE="prod").stdout == "the profile “prod” of the aliyun CLI\n"
    assert key_used(dts) == "of-prod"


def test_a_misspelt_profile_ends_at_no_other_identity(dts, call, profiles):
    """The vendor's chain would go on to the URL."""
    done = call(PROFILE="prdo", CREDENTIALS_URI=dts.url)
    assert "The profile “prdo” gave no credentials" in done.stderr
    assert dts.connections == 0


@pytest.mark.parametrize("key_id", ["", "“made-up”", "made\nup"])
def test_a_key_that_cannot_be_right_ends_at_no_other_identity(dts, monkeypatch, key_id):
    monkeypatch.setenv("ALIBABA_CLOUD_ACCESS_KEY_ID", key_id)
    with pytest.raises(CloudError, match="Set both"):
        Cloud(dts.url).connect()


def test_a_broken_file_is_not_quoted(call, tmp_path):
    (tmp_path / "keys.ini").write_text("access_key_secret = hunter2\n")
    done = call(CREDENTIALS_FILE=str(tmp_path / "keys.ini"))
    assert "No credentials" in done.stderr
    assert "hunter2" not in done.stdout + done.stderr


def test_a_key_comes_before_a_profile_and_a_note_says_so(dts, monkeypatch):
    dts.add()
    monkeypatch.setenv("ALIBABA_CLOUD_PROFILE", "prod")
    notes = []
    cloud = Cloud(dts.url, on_note=notes.append)
    for _ in range(2):
        cloud.call(REGION, "DescribeDtsJobDetail", JOB)
    assert list(map(str, notes)) == [
        "The profile “prod” is not used, because the key in the environment comes first."
    ]


def test_a_token_is_sent_and_hidden_and_a_line_end_does_no_harm(dts, monkeypatch):
    monkeypatch.setenv("ALIBABA_CLOUD_ACCESS_KEY_ID", "made-up-key-id\r")
    monkeypatch.setenv("ALIBABA_CLOUD_SECURITY_TOKEN", " CAIS1234\r")
    dts.refuse("", "No", message="You sent CAIS1234 just now.")
    with pytest.raises(CloudError, match=r"You sent •+ just now"):
        Cloud(dts.url).call(REGION, "DescribeDtsJobDetail", JOB)
    assert key_used(dts) == "made-up-key-id"
    assert dts.received[0].headers["x-acs-security-token"] == "CAIS1234"


def test_credentials_that_cannot_be_renewed_stop_a_change_before_it_is_sent(dts, monkeypatch):
    def expired(self):
        raise RuntimeError("The refresh token hunter2 has expired.")

    cloud = Cloud(dts.url)
    cloud.connect()
    monkeypatch.setattr(credentials.Client, "get_credential", expired)
    with pytest.raises(CloudError, match="could not be renewed") as raised:
        cloud.call(REGION, "ModifyDtsJobConfig", JOB)
    assert (raised.value.cause, raised.value.may_have_taken_effect) == (Cause.NO_CREDENTIALS, False)
    assert "hunter2" not in str(raised.value)
    assert dts.received == []
