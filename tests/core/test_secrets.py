import json
import time

import pytest

from tests.helpers import built, checked, export_request
from wizard.core.documents.summary import summary
from wizard.core.exports.base import ExportError
from wizard.core.exports.export import export, exports_for
from wizard.core.secrets import Redactor, filled, holds_secret
from wizard.vendors import find_format

RESERVE = find_format("reserve")
HOLDERS = [
    {"sourceShardEndpointPassword": "hunter2"},
    {"srcKafka": {"passwd": "hunter2"}},
    {"destKafkaSchemaRegistryUrl": "https://me:hunter2@registry.example.com"},
    {"destKafkaSchemaRegistryUrl": "https://me:hunter2/x@registry.example.com"},
    {"destKafkaSchemaRegistryUrl": "https://me:hunter2"},
    {"destKafkaSchemaRegistryUrl": "me:hunter2@192.0.2.1"},
    {"destKafkaSchemaRegistryUrl": "hunter2@192.0.2.1:8081"},
    {"destKafkaSchemaRegistryUrl": "admin:hunter2"},
    {"anything": f"https://{'hunter2' * 99}@example.com"},
    {"anything": "https://example.com/?access_key=hunter2"},
    {"sourceShardEndpointPasword": "hunter2"},
    {"srcConnArgs": {"": "hunter2"}},
    {"destTopic": "https://me:hunter2@example.com"},
    {"anything": "-----BEGIN PRIVATE KEY-----\nhunter2"},
    {"srcSslClientKey": "hunter2"},
    {"my.Access_Key": {"id": "hunter2"}},
    {"nested": [{"apiToken": "hunter2"}]},
    {"srcConnArgs": {"trustCertificateKeyStorePassword": "hunter2"}},
    {"sparkExtraArgs": {"url": "jdbc:mysql://db/x?user=a&password=hunter2"}},
    {"privilegeDbList": '[{"user": "a", "password": "hunter2"}]'},
    {"modulesExtraConfiguration": [{"module": "07", "name": "x.secret", "value": "hunter2"}]},
]


@pytest.mark.parametrize("document", HOLDERS, ids=str)
def test_a_secret_is_blanked_and_can_be_put_back(document):
    redactor = Redactor()
    safe = redactor.redact(RESERVE, document)
    assert "hunter2" not in json.dumps(safe)
    assert filled(safe, redactor.values) == document


@pytest.mark.parametrize("document", HOLDERS, ids=str)
@pytest.mark.parametrize("route", ["", "sync mysql kafka", "sync mysql oss-lake"])
def test_no_finding_or_summary_holds_a_secret(document, route):
    result = checked(document, route)
    assert "hunter2" not in repr([result.findings, summary(result)])


@pytest.mark.parametrize(
    "document",
    [
        {"destKafkaPartitionKey": "none", "configKeyMap": [{"moduleCode": "03"}]},
        {"destKafkaSchemaRegistryUrl": "https://registry.example.com:8081/path"},
        {"dataCheckConfigure": {"dataCheckDbList": {"a": {"Table": {"tokens": {"all": True}}}}}},
        {"dataCheckConfigure": {"dataCheckDbList": '{"passwords": {"name": "passwords"}}'}},
        {"srcKafka": {"passwd": ""}},
    ],
)
def test_what_only_looks_like_a_secret_is_kept(document):
    assert Redactor().redact(RESERVE, document) == document


def test_two_secrets_never_share_a_name():
    redactor = Redactor({"$secret": "A_TOKEN"})
    redactor.redact(RESERVE, {"a.token": "1", "a_token": "2"})
    assert len({"A_TOKEN", *redactor.values}) == 3


def test_a_reference_satisfies_required_and_is_filled_at_export():
    edits = {
        "srcEngineArchType": "2",
        "destEngineArchType": "1",
        "sourceShardEndpointUsername": "u",
    }
    result = built(
        "sync mongodb mongodb", edits | {"sourceShardEndpointPassword": '{"$secret":"PW"}'}
    )
    assert result.errors == []
    kind = exports_for(RESERVE)["json"]
    with pytest.raises(ExportError, match="PW"):
        export(kind, export_request(result))
    text = export(kind, export_request(result, {"PW": 'a"b'})).text
    assert json.loads(text)["sourceShardEndpointPassword"] == 'a"b'


def test_a_filled_secret_is_checked_and_not_repeated():
    result = checked({"destSchemaRegistry": "yes", "destKafkaSchemaRegistryUrl": {"$secret": "U"}})
    with pytest.raises(ExportError) as refusal:
        export(exports_for(RESERVE)["json"], export_request(result, {"U": "hunter2 oops"}))
    assert "hunter2" not in repr(refusal.value.findings)


@pytest.mark.parametrize("unit", ["://a", "token:", "a:", 'secret"'])
def test_looking_for_secrets_does_not_backtrack(unit):
    began = time.process_time()
    holds_secret("=" + unit * 20_000)
    assert time.process_time() - began < 2


def test_a_value_with_a_secret_inside_says_that_it_is_not_kept():
    result = checked({"etlOperatorCtl": "Y", "etlOperatorSetting": "e_set(`a`, 'ftp://me@host')"})
    assert [(f.severity, f.code) for f in result.findings] == [("note", "holds-secret")]


@pytest.mark.parametrize("written", [dict, json.dumps, lambda value: json.dumps(value)[:-2]])
def test_a_password_that_was_pasted_as_an_object_list_is_not_kept(written):
    pasted = written({"database": {"name": "shop", "password": "hunter2"}})
    assert "hunter2" not in json.dumps(Redactor().redact(find_format("db-list"), pasted))


@pytest.mark.parametrize("written", [dict, json.dumps])
def test_names_and_filters_in_an_object_list_are_never_secrets(written):
    tables = {
        "tokens": {"name": "secret", "column": {"password": {"name": "password"}}},
        "users": {"filter": 'profile = \'{"password":"***"}\' && token_type=1'},
        "sessions": {"filter": {"token": "expired"}},
    }
    objects = written({"shop": {"name": "shop", "Table": tables}})
    assert Redactor().redact(find_format("db-list"), objects) == objects
