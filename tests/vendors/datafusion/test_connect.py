"""A Debezium connector of Kafka Connect, offered as runtime arguments."""

import json

import pytest

from wizard.operations.check import check_file
from wizard.operations.opening import open_task
from wizard.vendors import find_format
from wizard.vendors.datafusion.signs import DataFusionSigns

MYSQL = {"connector.class": "io.debezium.connector.mysql.MySqlConnector"}
LEFT_OUT = [
    "database.hostname",
    "database.user",
    "database.password",
    "driver.password",
    "database.server.id",
    "snapshot.mode",
    "table.exclude.list",
    "tasks.max",
    "topic.prefix",
    "transforms.route.type",
    "value.converter.basic.auth.user.info",
    "database.history.kafka.topic",
    "schema.history.internal.producer.sasl.jaas.config",
    "vault.token",
]


def wrapped(config):
    return json.dumps({"name": "shop", "config": config}, indent=1)


def flat(config):
    return json.dumps(config, indent=1)


def properties(config):
    return "# 连接器\r\n" + "".join(f"{name} = {value}\r\n" for name, value in config.items())


def findings_in(text, fmt=None):
    return [each.finding for each in check_file(text, fmt, {}).findings]


def arguments_of(text):
    document = open_task(text).document
    return {key.removeprefix("source.connector."): value for key, value in document.items()}


@pytest.mark.parametrize("fmt", [None, find_format("datafusion")])
@pytest.mark.parametrize("written", [wrapped, flat, properties])
def test_a_slip_is_found_on_its_line(written, fmt):
    text = written(MYSQL | {"poll.interval.ms": 100, "max.batch.size": "many"})
    [error] = [each for each in findings_in(text, fmt) if each.severity != "note"]
    assert error.key == "source.connector.max.batch.size"
    assert "max.batch.size" in text.splitlines()[error.line - 1]


@pytest.mark.parametrize("written", [wrapped, properties])
def test_what_a_job_cannot_take_is_named_without_its_value(written):
    text = written(MYSQL | dict.fromkeys(LEFT_OUT, "hunter2"))
    assert arguments_of(text) == {}
    said = " ".join(each.message for each in findings_in(text))
    assert [name for name in LEFT_OUT if name not in said] == []
    assert "hunter2" not in said


def test_a_custom_converter_is_left_out_with_its_properties():
    config = {"converters": "a, dates", "dates.type": "x.Y", "tombstones.on.delete": False}
    assert arguments_of(flat(MYSQL | config)) == {"tombstones.on.delete": "false"}


def test_the_names_of_debezium_2_become_those_that_the_plugins_read():
    config = {
        "driver.socketTimeout": 5,
        "database.socketTimeout": 9,
        "schema.history.internal.skip.unparseable.ddl": True,
    }
    assert arguments_of(flat(MYSQL | config)) == {
        "database.socketTimeout": "5",
        "database.history.skip.unparseable.ddl": "true",
    }


def test_encryption_is_never_lost_in_silence():
    text = flat(MYSQL | {"database.sslMode": "REQUIRED"})
    assert "error" in [each.severity for each in findings_in(text)]


@pytest.mark.parametrize(
    ("value", "name"),
    [("${env:SIZE}", "env.SIZE"), ("${file:/a/b:size}", "file.size"), ("${SIZE:hunter2}", "$SIZE")],
)
def test_a_config_provider_is_unresolved(value, name):
    findings = findings_in(flat(MYSQL | {"max.batch.size": value}))
    [only] = [each for each in findings if each.code != "read-as"]
    assert only.code == "unresolved"
    assert f" {name} " in only.message


@pytest.mark.parametrize(
    "name",
    ["io.debezium.connector.sqlserver.SqlServerConnector", "SqlServerConnector", "SqlServer"],
)
def test_the_class_tells_the_source(name):
    assert open_task(flat({"connector.class": name})).task.route.given == {"source": "sqlserver"}


@pytest.mark.parametrize(
    "name",
    [
        "io.debezium.connector.postgresql.PostgresConnector",
        "io.debezium.connector.oracle.OracleConnector",
        "io.confluent.connect.jdbc.JdbcSourceConnector",
        "com.example.MySqlConnector",
    ],
)
def test_another_connector_is_refused_by_name(name):
    [only] = findings_in(wrapped({"connector.class": name}))
    assert only.code == "unrecognised"
    assert name in only.message


def test_properties_are_read_as_java_reads_them():
    text = (
        "connector.class: MySqlConnector\n"
        "! a comment is not continued \\\n"
        "a=first\n"
        "a=one;\\\r\n    two\\\\\n"
        "b\\:c=\\u8868\\ud83d\\ude00\\t=#\n"
    )
    assert arguments_of(text) == {"a": "one;two\\", "b:c": "表😀\t=#"}


@pytest.mark.parametrize("line", ["hunter2", "=hunter2", "a=\\ud83d"])
def test_a_broken_line_is_an_error(line):
    [only] = findings_in(f"connector.class=MySql\n{line}\n")
    assert (only.code, only.line) == ("bad-syntax", 2)


def test_a_connector_in_a_folder_is_not_taken_for_a_job():
    product = find_format("datafusion").product
    config = MYSQL | {"max.batch.size": "1"}
    assert not DataFusionSigns().in_json(product, config)
    assert not DataFusionSigns().in_text(product, properties(config))
