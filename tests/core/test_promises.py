"""Nothing is added unasked, and nothing is dropped silently."""

import pytest

from tests.helpers import built, checked, evaluated, verdicts

MYSQL = "migration mysql mysql"


def test_a_new_document_holds_no_vendor_default():
    assert built(MYSQL).document == {"targetTableMode": "0", "triggerMode": "manual"}
    assert built(MYSQL, fmt="parameters").document == []


def test_a_new_document_is_in_one_order_however_it_was_typed():
    edits = {"srcSSL": "1", "maxRetryTime": "7200", "definer": "true"}
    backwards = dict(reversed(edits.items()))
    assert list(built(MYSQL, edits).document) == list(built(MYSQL, backwards).document)


def test_a_hidden_value_is_named_and_comes_back():
    edits = {"etlOperatorCtl": "N", "etlOperatorSetting": "e_drop(true)"}
    hidden = built(MYSQL, edits)
    assert "etlOperatorSetting" not in hidden.document
    assert verdicts(hidden) == [("warning", "left-out")]
    assert (
        built(MYSQL, edits | {"etlOperatorCtl": "Y"}).document["etlOperatorSetting"]
        == "e_drop(true)"
    )


def test_one_mistake_gets_one_message():
    result = checked({"etlOperatorCtl": "yes", "etlOperatorSetting": "e_drop(true)"})
    assert verdicts(result) == [("error", "not-a-choice")]


def test_an_edit_leaves_the_rest_of_an_opened_document_alone():
    opened = {"z": [1.5, None], "maxRetryTime": 7200, "destTopic": "t", "srcKafka": {"x": " y"}}
    document = evaluated(MYSQL, {"srcSSL": "1", "maxRetryTime": "7,200"}, opened, None).document
    assert list(document.items()) == [*opened.items(), ("srcSSL", "1")]
    assert "srcSSL" not in opened


def test_untouched_rows_keep_their_json_types():
    rows = [{"name": "a", "value": "false"}, {"name": "b", "value": "2"}]
    opened = {"srcConnArgs": {"a": False, "b": 1}}
    result = evaluated("sync mysql oss-lake", {"srcConnArgs": rows}, opened, None)
    assert result.document == {"srcConnArgs": {"a": False, "b": "2"}}


@pytest.mark.parametrize(("intent", "severity"), [("create", "error"), (None, "warning")])
def test_an_opened_document_gains_no_starting_value(intent, severity):
    result = evaluated(MYSQL, opened={"triggerMode": "auto"}, intent=intent)
    assert result.document == {"triggerMode": "auto"}
    assert verdicts(result) == [(severity, "missing")]


def test_a_whole_nested_value_is_checked_like_its_members():
    entries = '[{"module": "04", "name": "sink.task.number", "value": 65}]'
    result = built(MYSQL, {"modulesExtraConfiguration": entries})
    assert [f.key for f in result.errors] == ["modulesExtraConfiguration/04/sink.task.number"]


@pytest.mark.parametrize("typed", ["[", "{}", '[{"module": "04"}]', "[1]"])
def test_a_malformed_nested_value_is_an_error(typed):
    assert len(built(MYSQL, {"modulesExtraConfiguration": typed}).errors) == 1


def test_a_task_to_create_needs_a_full_route():
    assert ("error", "incomplete-route") in verdicts(built("migration mysql"))
