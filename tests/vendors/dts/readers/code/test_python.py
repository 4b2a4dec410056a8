"""The slips that belong to the Python SDK. Its installed models say what is right."""

import inspect
import json

import pytest
from alibabacloud_dts20200101 import models

from tests.sources.python.helpers import place_of, read, script
from wizard.operations.opening import read_tasks
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.readers import SOUGHT
from wizard.vendors.dts.readers.code.python import request_of

CLASSES = [
    name
    for action in api_names()["request_fields"]
    for form in ("", "Advance", "Shrink")
    if action in SOUGHT.actions and hasattr(models, name := f"{action}{form}Request")
]
RESERVE = {"targetTableMode": "2"}
TEXT = repr(json.dumps(RESERVE))


def request_in(code):
    (block,) = read(script(code)).blocks
    return request_of(block)


@pytest.mark.parametrize("name", CLASSES)
def test_every_keyword_of_the_sdk_gives_the_field_that_it_sends(name):
    model = getattr(models, name)
    keywords = dict.fromkeys(inspect.signature(model).parameters, 1)
    sent = model(**keywords).to_map()
    for code in (f"models.{name}(**{keywords})", f"models.{name}().from_map({sent})"):
        request = request_in(code)
        assert request.findings == ()
        assert set(request.arguments.members) == set(sent)


@pytest.mark.parametrize(
    ("name", "keyword", "meant"),
    [
        ("ConfigureDtsJobRequest", "Reserve", "reserve"),
        ("ConfigureDtsJobRequest", "reserved", "reserve"),
        ("ModifyDtsJobRequest", "reserve", "reserved"),
        ("ConfigureDtsJobRequest", "destination_endpoint_database_name", "_data_base_name"),
    ],
)
def test_a_keyword_that_the_sdk_refuses_is_an_error(name, keyword, meant):
    with pytest.raises(TypeError):
        getattr(models, name)(**{keyword: "{}"})
    (finding,) = request_in(f"models.{name}({keyword}='{{}}')").findings
    assert (finding.severity, finding.code) == ("error", "unknown-key")
    assert finding.message.endswith(f"{meant}?")


@pytest.mark.parametrize(
    ("code", "severity", "kind", "word"),
    [
        ("REQUEST(reserve={'a': 1})", "error", "wrong-type", "reserve"),
        ("r = REQUEST()\nr.set_DbList({'a': {}})", "error", "wrong-type", "set_DbList"),
        ("models.ModifyDtsJobConfigRequest(parameters=[])", "error", "wrong-type", "parameters"),
        ("models.ModifyDtsJobRequest(db_list=json.dumps({}))", "error", "wrong-type", "db_list"),
        ("REQUEST(reserve=str({'a': 1}))", "error", "bad-syntax", "str("),
        ("REQUEST(reserve=json.dumps(json.loads('{\"a\": 1 ;}')))", "error", "bad-syntax", ";"),
        ("r = REQUEST(job_type='SYNC')\nr.Reserve = '{}'", "error", "unknown-key", "Reserve"),
        ("r = REQUEST()\nr.set_reserve('{}')", "error", "unknown-key", "set_reserve"),
        ("REQUEST().from_map({'reserve': '{}'})", "error", "unknown-key", "'reserve"),
        ("REQUEST(brand_new_field=1)", "warning", "unknown-key", "brand"),
        ('mode = 2\nREQUEST(reserve=\'{"a": "{mode}"}\')', "warning", "doubtful-value", "{mode"),
        ("REQUEST(reserve=json.dumps({'a': 1, \"a\": 2}))", "warning", "duplicate", '"a"'),
        (f"REQUEST(reserve=json.dumps({TEXT}))", "warning", "escaped-twice", None),
    ],
)
def test_a_slip_is_reported_once_at_its_place(code, severity, kind, word):
    text = script(code)
    (opened,) = read_tasks(text).tasks
    (finding,) = [each for each in opened.findings if each.severity != "note"]
    assert finding.code == kind
    if word:
        assert (finding.severity, finding.line, finding.column) == (severity, *place_of(word, text))


@pytest.mark.parametrize(
    "code",
    [
        f"REQUEST(reserve={TEXT}, db_list=None, dts_job_name=str({{'a': 1}}))",
        f"r = REQUEST(reserve={{}})\nr.reserve = {TEXT}",
        f"r = REQUEST(reserve='draft').from_map({{'Reserve': {TEXT}}})",
        f"r = REQUEST()\nr.set_accept_format('json')\nr.set_Reserve({TEXT})",
        "r = CommonRequest()\nr.set_domain('dts.aliyuncs.com')\n"
        "r.set_action_name('ConfigureDtsJob')\n"
        f"r.add_query_param('Reserve', {TEXT})",
        f"models.ModifyDtsJobRequest(reserved={TEXT}, db_list={{'a': {{'all': True}}}})",
        f"models.ModifyDtsJobShrinkRequest(reserved={TEXT}, db_list_shrink='{{}}')",
        f"unused = {{'a': 1, 'a': 2}}\nREQUEST(reserve={TEXT})",
    ],
)
def test_right_code_gives_its_reserve_and_no_slip(code):
    (opened,) = read_tasks(script(code)).tasks
    assert opened.task.documents["reserve"] == RESERVE
    assert [each for each in opened.findings if each.severity != "note"] == []


def test_two_of_the_longest_lists_are_read_as_a_change_writes_them():
    tables = {f"t{n}": {"name": f"t{n}", "all": True} for n in range(26_000)}
    db_list = {"shop": {"name": "shop", "all": False, "Table": tables}}
    text = json.dumps(json.dumps(db_list, separators=(",", ":")))
    call = f"models.ModifyDtsJobRequest(db_list=json.loads({text}))\n"
    tasks = read_tasks(script(call * 2)).tasks
    assert [opened.task.documents["db-list"] == db_list for opened in tasks] == [True, True]


def test_none_is_no_argument():
    assert list(request_in("REQUEST(reserve=None, job_type='SYNC')").arguments.members) == [
        "JobType"
    ]


def test_the_older_api_is_named():
    note = request_in("models.ConfigureMigrationJobRequest(migration_job_name='a')")
    assert (note.severity, note.code) == ("note", "not-checked")
    assert "ConfigureMigrationJob" in note.message
