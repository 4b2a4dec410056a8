"""Fragments without a file name, twin requests, a declared encoding, and a ROS key."""

import pytest
from click.testing import CliRunner

from tests.sources.python.helpers import script
from tests.sources.ros.templates import template
from wizard.cli.main import app
from wizard.operations.opening import open_file, open_task
from wizard.operations.usage import UsageError

RESERVE = """'{"maxRetryTime": 7200}'"""


@pytest.mark.parametrize(
    "text",
    [
        "Reserve:\n  maxRetryTime: 7200\n",
        f"      Reserve: {RESERVE}\n",
        f"request.set_Reserve({RESERVE})",
        f"export DTS_RESERVE={RESERVE}",
        f"DTS_RESERVE={RESERVE}",
        f"    reserve={RESERVE},\n)",
    ],
)
def test_a_fragment_opens_without_a_file_name(text):
    assert open_task(text).document == {"maxRetryTime": 7200}


def test_a_dict_with_a_constant_of_python_is_python():
    assert (
        open_task('reserve = {"definer": True, "maxRetryTime": 7200}').document["definer"] is True
    )


def test_equal_requests_need_no_choice():
    twins = script(
        f"def main(): REQUEST(reserve={RESERVE})\ndef other(): REQUEST(reserve={RESERVE})"
    )
    assert len(open_file(twins)) == 2
    assert open_task(twins).document == {"maxRetryTime": 7200}
    with pytest.raises(UsageError):
        open_task(twins.replace("7200", "3600", 1))


@pytest.mark.parametrize(
    ("first_line", "words"),
    [("# coding: gbk", "订单"), ("# coding: hex", "[not-unicode]"), ("#", "[not-unicode]")],
)
def test_python_may_declare_its_encoding(tmp_path, first_line, words):
    code = script("""REQUEST(dts_job_name="订单", reserve='{"maxRetryTime":1}')""")
    (tmp_path / "job.py").write_bytes(f"{first_line}\n{code}".encode("gbk"))
    assert words in CliRunner().invoke(app, ["check", str(tmp_path)]).output


@pytest.mark.parametrize(("default", "count"), [("shop", 1), ("Db", 0)])
def test_a_key_that_names_a_ros_parameter_is_doubted(default, count):
    parameters = f"Parameters: {{Db: {{Type: String, Default: {default}}}}}"
    opened = open_task(template("DbList: {Db: {name: !Ref Db, all: true}}", parameters))
    assert len([each for each in opened.findings if "Fn::Sub" in each.message]) == count
