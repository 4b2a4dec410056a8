"""What `pull`, `drift` and `apply` share: the endpoint, regions, the timeout and the extra."""

import click
import pytest
from click.testing import CliRunner

from tests.vendors.dts.live.running import run, run_apart
from tests.vendors.dts.stand_in import REGION
from wizard.cli.main import app
from wizard.vendors.dts.commands.options import region_names
from wizard.vendors.dts.live.endpoints import EndpointError, parse_endpoint

WITHOUT_THE_SDK = """
import sys
from click.testing import CliRunner
from wizard.cli.main import app

for package in ("alibabacloud_credentials", "alibabacloud_dts20200101", "darabonba", "urllib3"):
    sys.modules[package] = None  # importing it now fails
endpoint = ["--endpoint", sys.argv[1]]
for words in (
    ["pull", "--region", "cn-hangzhou", "--out", sys.argv[2]],
    ["drift", "--configuration", "1"],
    ["apply", "--configuration", "1"],
):
    helped = CliRunner().invoke(app, [words[0], "--help"], catch_exceptions=False)
    done = CliRunner().invoke(app, words + endpoint, catch_exceptions=False)
    print(helped.exit_code, done.exit_code, '"replication-wizard[dts] @ git+URL"' in done.stderr)
"""
LOADED = """
import sys
print(sorted(name for name in sys.modules if name.startswith({prefixes})))
"""
SDK = ("alibabacloud", "darabonba", "Tea")
OUR_CALLERS = ("wizard.vendors.dts.live", "wizard.vendors.dts.commands")
COMMAND = """
import sys
from click.testing import CliRunner
from wizard.cli.main import app

done = CliRunner().invoke(app, sys.argv[1:], input='{"maxRetryTime": "7200"}')
assert done.exit_code == 0, done.output
"""
REQUESTS = """
import os
import django
from django.test import Client

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
client = Client(headers={"Host": "localhost"})
for path in ("/dts/reserve/?job=sync&source=mysql&dest=mysql", "/api/v1/openapi.json"):
    assert client.get(path).status_code == 200, path
reply = client.post("/api/v1/check", {"document": {"maxRetryTime": "7200"}}, "application/json")
assert reply.status_code == 200, reply.content
"""


def pull(dts, tmp_path, **env):
    return run(dts, "pull", "--region", REGION, "--out", tmp_path / "tasks", env=env)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("dts-vpc.cn-hangzhou.aliyuncs.com", "https://dts-vpc.cn-hangzhou.aliyuncs.com"),
        (" HTTPS://DTS.example:8443/ ", "https://dts.example:8443"),
        ("127.0.0.1:9", "https://127.0.0.1:9"),
        ("http://localhost:9", "http://localhost:9"),
        ("http://[::1]:9", "http://[::1]:9"),
    ],
)
def test_an_endpoint_is_a_url_or_a_host(typed, url):
    assert parse_endpoint(typed).url == url


@pytest.mark.parametrize(
    "typed",
    [
        "http://dts.example",
        "http://127.0.0.1.example",
        "http://localhost@dts.example",
        "https://ada:hunter2@dts.example",
        "https://dts.example/path",
        "https://dts.example?hunter2",
        "ftp://dts.example",
        "dts.example:99999",
        "dts.example:0",
        "http://[:::]",
        "dts example",
        "https://",
        " ",
    ],
)
def test_any_other_endpoint_is_refused_and_not_repeated(typed):
    with pytest.raises(EndpointError) as raised:
        parse_endpoint(typed)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(("endpoint", "words"), [("", "empty"), ("127.0.0.1:9/x", "no path")])
def test_a_bad_endpoint_is_a_usage_error(endpoint, words):
    """Without a region, the command could not go on in any case."""
    done = CliRunner().invoke(app, ["pull", "--endpoint", endpoint], catch_exceptions=False)
    assert done.exit_code == 2
    assert words in done.stderr


def test_regions_are_taken_as_people_type_them():
    typed = (" CN-Hangzhou ", "eu-central-1, cn-hangzhou,", "us-west-1，ap-southeast-1")
    assert region_names(typed) == ("cn-hangzhou", "eu-central-1", "us-west-1", "ap-southeast-1")


@pytest.mark.parametrize("typed", ["", ",", "hangzhou", "cn_hangzhou", "cn-a.example/", "\x1b[2J"])
def test_what_is_no_region_is_refused(typed):
    with pytest.raises(click.BadParameter, match="such as cn-hangzhou") as raised:
        region_names((typed,))
    assert str(raised.value).isprintable()


def test_dts_timeout_sets_the_wait(dts, tmp_path):
    dts.fail("", "hang")
    done = pull(dts, tmp_path, DTS_TIMEOUT=" 0.05 ")
    assert done.exit_code == 2
    assert "within 0.05 s" in done.stderr


@pytest.mark.parametrize("seconds", ["soon", "0", "-1", "nan", "inf", "3601"])
def test_a_bad_timeout_is_refused(dts, tmp_path, seconds):
    done = pull(dts, tmp_path, DTS_TIMEOUT=seconds)
    assert done.exit_code == 2
    assert done.stderr.startswith("Error: DTS_TIMEOUT must be")
    assert dts.received == []


def test_without_the_extra_each_command_has_help_and_says_how_to_install_it(dts, tmp_path):
    done = run_apart(WITHOUT_THE_SDK, tmp_path, dts.url, tmp_path / "tasks")
    assert done.stdout == "0 2 True\n" * 3, done.stderr


@pytest.mark.parametrize(
    ("code", "arguments", "prefixes"),
    [
        (COMMAND, ["check", "-"], SDK + OUR_CALLERS),
        (COMMAND, ["--help"], SDK),
        (REQUESTS, [], SDK + OUR_CALLERS),
    ],
    ids=["check", "help", "server"],
)
def test_the_sdk_is_not_imported(code, arguments, prefixes, tmp_path):
    done = run_apart(code + LOADED.format(prefixes=prefixes), tmp_path, *arguments)
    assert done.stdout.splitlines()[-1:] == ["[]"], done.stderr
