"""Which requests are found, and with which arguments."""

import subprocess
import sys
from pathlib import Path

import alibabacloud_dts20200101
import pytest

from tests.sources.python.helpers import all_sent, plain, read, script
from wizard.sources.blocks import NO_NAME, Found

OLDER = "aliyunsdkdts.request.v20200101"


@pytest.mark.parametrize(
    "code",
    [
        "from alibabacloud_dts20200101 import models as m\nm.ModifySubscriptionRequest(a=1)",
        "from alibabacloud_dts20200101.models import ModifySubscriptionRequest as R\nR(a=1)",
        "import alibabacloud_dts20200101.models\n"
        "alibabacloud_dts20200101.models.ModifySubscriptionRequest(a=1)",
        f"from {OLDER} import ModifySubscriptionRequest as m\nm.ModifySubscriptionRequest(a=1)",
        "try:\n    from alibabacloud_dts20200101 import models\nexcept ImportError:\n"
        "    models = None\nasync def f():\n    await g(models.ModifySubscriptionRequest(a=1))",
        "    # cut out\n    request = dts_models.ModifySubscriptionRequest(a=1)\n",
    ],
)
def test_a_request_is_found_however_it_is_imported(code):
    (block,) = read(code).blocks
    assert (block.kind, plain(block)["a"]) == ("ModifySubscriptionRequest", 1)


def test_a_class_of_another_product_is_no_request():
    code = "import dts_tools\nfrom billing import ModifySubscriptionRequest as R\nR(plan='a')"
    assert read(code) == Found([])


def test_the_sdk_itself_holds_no_task():
    for path in Path(alibabacloud_dts20200101.__file__).parent.rglob("*.py"):
        assert read(path.read_text()) == Found([]), path


def test_each_way_to_give_an_argument_is_told_apart():
    code = """
        COMMON = {"a": 1}
        request = REQUEST(**COMMON, b=2).from_map({"C": 3, "Unset": None})
        request.d = request.b
        setattr(request, "e", 5)
        request.set_F(6)
        request.add_query_param("G", 7)
    """
    expected = {"a": 1, "b": 2, "map:C": 3, ".d": 2, ".e": 5, "set:F": 6, "parameter:G": 7}
    assert all_sent(code) == [expected]


def test_a_request_counts_as_it_is_each_time_that_it_is_sent():
    code = """
        request = REQUEST(a=1)
        request.b = "draft"
        request.b = "forward"
        client.configure_dts_job(request)
        client.configure_dts_job(request)
        request.b = "reverse"
        client.configure_dts_job_with_options(request, runtime)
        request.b = "never sent"
    """
    assert all_sent(code) == [{"a": 1, ".b": "forward"}, {"a": 1, ".b": "reverse"}]


def test_an_unknown_function_may_send_a_request_or_change_it():
    made = "request = REQUEST(a=1)\nhandle(request)\n"
    assert all_sent(made) == [{"a": 1, "?": "?"}]
    assert all_sent(made + "client.configure_dts_job(request)") == [{"a": "?", "?": "?"}]


def test_an_attribute_that_may_be_set_through_another_name_is_unresolved():
    code = """
        if c():
            request = REQUEST(a=1, reserve="draft")
        else:
            request = other()
        request.reserve = "{}"
    """
    assert all_sent(code) == [{"a": 1, "reserve": "?", "?": "?"}]


def test_a_function_has_the_values_of_its_calls_or_none():
    function = "def create(name, mode='0'):\n    REQUEST(a=name, b=mode)\n"
    assert all_sent(function) == [{"a": "?", "b": "?"}]
    calls = "def main():\n    for name in ('x', 'y'):\n        create(name)\n"
    assert all_sent(function + calls) == [{"a": "x", "b": "0"}, {"a": "y", "b": "0"}]
    assert [block.is_variant for block in read(script(function + calls)).blocks] == [False, True]


@pytest.mark.parametrize(
    "body",
    [
        "    if engine == 'KAFKA':\n        REQUEST(a=engine, b=1)\n",
        "    if engine != 'KAFKA':\n        return\n    REQUEST(a=engine, b=1)\n",
    ],
)
def test_code_that_is_switched_off_is_checked_without_its_switch(body):
    code = f"def create(engine):\n{body}create('MYSQL')\n"
    assert all_sent(code) == [{"a": "?", "b": 1}]
    assert all_sent(code + "create('KAFKA')") == [{"a": "KAFKA", "b": 1}]


def test_a_loop_that_may_skip_a_round_still_has_its_items():
    code = """
        for job in [{"name": "x"}, {"name": "y"}]:
            if exists(job["name"]):
                continue
            client.configure_dts_job(REQUEST(a=job["name"]))
    """
    assert all_sent(code) == [{"a": "x"}, {"a": "y"}]


def test_a_block_has_the_name_and_the_comments_that_the_user_wrote():
    code = """
        def orders():
            # replication-wizard: --source sls
            reverse = REQUEST(a=1)
        def main():
            request = REQUEST(a=2)
    """
    first, second = read(script(code)).blocks
    assert (first.name, first.comments) == ("orders.reverse", ("replication-wizard: --source sls",))
    assert (second.name, second.comments) == ("", ())


@pytest.mark.parametrize(
    "code",
    [
        "make = functools.partial(REQUEST, a=1)",
        "class Mine(REQUEST):\n    pass",
        "params = Params(action='ConfigureDtsJob')",
        "subprocess.run(['aliyun', 'dts', 'ConfigureDtsJob'])",
        "os.system(f'aliyun dts ModifyDtsJob --Reserved {reserved}')",
        "r = CommonRequest()\nr.set_action_name(pick('ConfigureDtsJob'))",
    ],
)
def test_a_call_that_is_not_followed_gets_a_note(code):
    blocks, (note,) = read(script(code))
    assert (blocks, note.severity, note.code) == ([], "note", "not-checked")
    assert note.line == 3


def test_more_rounds_than_a_file_may_have_tasks_get_a_note():
    blocks, (note,) = read(script("for n in range(150):\n    REQUEST(a=n)"))
    assert (len(blocks), note.code) == (100, "not-checked")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("request.reserve = '{}'", {"reserve": "{}"}),
        ("request.set_Reserve('{}')\nrequest.set_A(1)", {"Reserve": "{}", "A": 1}),
        ("    reserve=json.dumps({\n    }),\n    a=1,\n", {"reserve": "{}", "a": 1}),
        ("  n = 1\n  reserve = json.dumps([n])\n", {"n": 1, "reserve": "[1]"}),
        ("json.dumps({'a': 1})", {NO_NAME: '{"a": 1}'}),
        ("import json\n\njson.dumps([])\n", {NO_NAME: "[]"}),
        ("import json\nreserve = json.dumps([])\n", {"reserve": "[]"}),
    ],
)
def test_a_fragment_is_read(text, expected):
    (block,) = read(text).blocks
    assert (block.container, plain(block)) == ("fragment", expected)


@pytest.mark.parametrize(
    "text",
    ["parameters = []\ndef f():\n    pass", "reserve = '{}'\nrun(reserve)", "a = 1\nreserve = ("],
)
def test_a_program_is_no_fragment(text):
    assert read(text) == Found([])


def test_a_file_without_a_sign_is_not_parsed():
    program = (
        "import sys; from tests.sources.python.helpers import read\n"
        "assert read('def broken(:') == ([], ())\n"
        "assert 'wizard.sources.python.parsing' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
