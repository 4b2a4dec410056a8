"""A pulled file has no secret, and every ordinary value."""

import json
import re
import shlex

import pytest

from tests.vendors.dts.live.pulling import add, names_in, objects, pull, pulled
from tests.vendors.dts.stand_in import Setting, rds
from wizard.operations.check import check_file
from wizard.operations.opening import open_task

SECRET = "hunter2-Zq"


def with_password(*tables):
    return json.dumps(objects(*tables, filter=f"password = '{SECRET}'"))


def test_no_secret_reaches_a_file_or_the_terminal(dts, tmp_path):
    add(
        dts,
        reserve={
            "sourceShardEndpointPassword": SECRET,
            "srcKafka": {"passwd": SECRET, "port": "9092"},
            "ourJson": json.dumps({"password": SECRET}),
            "ourToken": SECRET,
            "destSk": SECRET,
            "destAk": SECRET,
            "numPassword": 98761234,
            "ourUrl": f"https://me:{SECRET}@host.invalid",
            f"password={SECRET}": "1",
        },
        settings={("07", "sink.proxy.password"): Setting(f"old-{SECRET}", "")},
        parameters={("07", "sink.proxy.password"): SECRET},
        source=rds("rm-source") | {"Ip": f"root:{SECRET}@10.0.0.1", "Password": SECRET},
    )
    result = pull(dts, tmp_path)
    data = (tmp_path / "job-1.json").read_text()
    assert SECRET not in data + result.output
    assert "98761234" not in data + result.output
    assert "note: job-1: reserve/ourToken looks like a secret" in result.stderr
    task = open_task(data).task
    assert task.documents["reserve"]["sourceShardEndpointPassword"] == {
        "$secret": "SOURCE_SHARD_ENDPOINT_PASSWORD"
    }
    assert task.documents["reserve"]["srcKafka"]["port"] == "9092"
    assert task.documents["parameters"] == [
        {"module": "07", "name": "sink.proxy.password", "value": {"$secret": "SINK_PROXY_PASSWORD"}}
    ]


def test_a_secret_parameter_at_its_default_is_not_taken_for_tuned(dts, tmp_path):
    add(dts, settings={("07", "sink.proxy.password"): Setting(SECRET, "")})
    pull(dts, tmp_path)
    assert open_task((tmp_path / "job-1.json").read_bytes()).task.documents["parameters"] == []


def test_ordinary_values_are_never_changed_on_a_guess(dts, tmp_path):
    tables = objects("password", "tokens", "订单", filter="token = 'abc-123'")
    reserve = {"token.refresh.ms": "500", "usePassword": True}
    add(dts, db_list=json.dumps(tables), reserve=reserve, name="secret-santa")
    assert pull(dts, tmp_path, "--not-secret", "db-list").exit_code == 0
    task = pulled(tmp_path)
    assert [task["DbObject"], task["Reserved"]] == [tables, reserve]
    assert task["DtsJobName"] == "secret-santa"


@pytest.mark.parametrize(
    ("field", "value", "key"),
    [
        ("name", f"pwd={SECRET}", "details/name"),
        ("reserve", {"etlOperatorSetting": f"a('pwd={SECRET}')"}, "reserve/etlOperatorSetting"),
        ("db_list", with_password("订单"), "db-list/shop/Table/订单/filter"),
        ("db_list", with_password("it's a/$b"), "db-list/shop/Table/it's a~1$b/filter"),
        ("db_list", with_password("\x1b[2J"), "db-list"),
        ("db_list", with_password(*"abcdefghijk"), "db-list"),
        ("db_list", json.dumps(objects(f"pwd={SECRET}")), "db-list"),
    ],
)
def test_a_value_that_seems_to_hold_a_password_is_asked_about(dts, tmp_path, field, value, key):
    job = add(dts)
    pull(dts, tmp_path)
    earlier = pulled(tmp_path)
    setattr(job, field, value)
    add(dts, "other")

    result = pull(dts, tmp_path)

    assert (result.exit_code, pulled(tmp_path)) == (1, earlier)
    assert "other.json" in names_in(tmp_path)
    assert SECRET not in result.output
    keep, hide = map(shlex.split, re.findall("`(.*?)`", result.stderr))
    assert [keep, hide] == [["--not-secret", key], ["--treat-as-secret", key]]
    assert pull(dts, tmp_path, *hide).exit_code == 0
    assert SECRET not in json.dumps(pulled(tmp_path))
    assert pull(dts, tmp_path, *keep).exit_code == 0
    assert SECRET in json.dumps(pulled(tmp_path))


def test_an_answer_about_one_filter_lets_no_other_through(dts, tmp_path):
    add(dts, db_list=with_password("a/1", "b"))
    result = pull(dts, tmp_path, "--not-secret", 'db-list/shop/Table/"a/1"/filter')
    assert (result.exit_code, names_in(tmp_path)) == (1, [])
    assert re.findall("`--not-secret (.*?)`", result.stderr) == ["db-list/shop/Table/b/filter"]


def test_a_guess_can_be_overruled_either_way(dts, tmp_path):
    add(dts, reserve={"ourToken": "weekly", "etlOperatorSetting": f"e_set(`a`, 'pwd={SECRET}')"})
    add(dts, "without-those-keys")
    answers = ["--not-secret", "ourToken", "--treat-as-secret", "reserve/etlOperatorSetting"]
    assert pull(dts, tmp_path, *answers).exit_code == 0
    assert pulled(tmp_path)["Reserved"] == {
        "etlOperatorSetting": {"$secret": "ETL_OPERATOR_SETTING"},
        "ourToken": "weekly",
    }


def test_a_list_of_objects_that_is_called_a_secret_is_left_out(dts, tmp_path):
    add(dts, db_list=json.dumps(objects("users", filter=f"password = '{SECRET}'")))
    pull(dts, tmp_path)
    pull(dts, tmp_path, "--treat-as-secret", "db-list")
    data = (tmp_path / "job-1.json").read_text()
    assert SECRET not in data
    assert open_task(data).unread == ("db-list",)
    assert check_file(data, None, {}).passes(strict=False)


def test_a_password_field_cannot_be_called_no_secret(dts, tmp_path):
    add(dts, reserve={"sourceShardEndpointPassword": SECRET})
    assert pull(dts, tmp_path, "--not-secret", "sourceShardEndpointPassword").exit_code == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("key", ["ourKye", "db-list/shop/Table/orders/filtre"])
def test_a_misspelt_secret_key_lets_no_file_be_written(dts, tmp_path, key):
    add(dts, reserve={"ourKey": SECRET})
    add(dts, "other")
    result = pull(dts, tmp_path, "--treat-as-secret", key)
    assert (result.exit_code, names_in(tmp_path)) == (1, [])
    assert f"No task has a value at “{key}”" in result.stderr

    assert pull(dts, tmp_path, "--treat-as-secret", "ourKey").exit_code == 0
    assert names_in(tmp_path) == ["job-1.json", "other.json"]
