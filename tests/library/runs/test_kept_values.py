"""No secret is stored with a step, and no ordinary value is altered: an undo sends it back."""

import json

import pytest

from tests.library.runs.reporting import Reporter, approved_change, change_body, step
from wizard.library.runs.models import RunStep

ORDINARY = [
    ("parameters", "07/sink.task.number", "08"),
    ("parameters", "07/sink.task.number", 8),
    ("reserve", "unknown", {"z": 1, "a": [1.0, 1, True, None, "1"], "b": 10**30, "é": 1e-7}),
    ("reserve", "unknown", None),
    ("reserve", "unknown", ""),
    ("reserve", "unknown", "a\0b\r\n\u2028😀 "),
    ("reserve", "unknown/a~1b/c~0", '{"b": 1,  "a": 2}'),
    ("reserve", "fullDynamicConfig", '{"dts.datamove.source.rps.max": "-1"}'),
    ("reserve", "srcKafka/passwd", {"$secret": "KAFKA_PASSWORD"}),
    ("reserve", "etlOperatorSetting", 'e_set(`token`, "x")\r\n' * 1000),
    ("db-list", "auth/Table/tokens", {"name": "tokens", "all": True}),
    ("db-list", "auth/Table/users/Column/password/name", "password"),
]
SECRET = "hunter22"
SECRETS = [
    ("reserve", "srcKafka/passwd", SECRET),
    ("reserve", "srcKafka", {"passwd": SECRET}),
    ("reserve", "srcKafka", json.dumps({"passwd": SECRET})),
    ("reserve", "myToken", SECRET),
    ("reserve", "credentials/first", SECRET),
    ("reserve", "unknown", f"https://me:{SECRET}@host/"),
    ("reserve", "unknown", {f"password={SECRET}": 1}),
    ("reserve", f"password={SECRET}", 1),
    ("reserve", "etlOperatorSetting", f'e_set(`a`, "password={SECRET}")'),
    ("reserve", "etlOperatorSetting/3", f'e_set(`a`, "password={SECRET}")'),
    ("parameters", "07/sink.password", SECRET),
    ("db-list", "shop/Table/users/filter", f"password='{SECRET}'"),
]


def changes_of(cases):
    return [
        {"document": document, "key": key, "earlier": value, "value": value, "was_read": True}
        for document, key, value in cases
    ]


def test_an_ordinary_value_keeps_its_type_order_and_spelling(reporter):
    changes = changes_of(ORDINARY)
    reporter.run(step(changes=changes))
    assert json.dumps(reporter.steps()[0]["changes"]) == json.dumps(changes)


def test_a_secret_is_not_stored(reporter):
    reporter.run(step(changes=changes_of(SECRETS)))
    kept = RunStep.objects.get().changes_as_data()
    assert [change for change in kept if SECRET in json.dumps(change)] == []
    assert kept[0]["earlier"] == {"$secret": "PREVIOUS_SRC_KAFKA_PASSWD"}
    assert kept[0]["value"] == {"$secret": "SRC_KAFKA_PASSWD"}


@pytest.mark.parametrize(
    ("key", "value"),
    [("csrfToken", "header"), ("etlOperatorSetting", 'e_set(`a`, "token=ab\\\\cd")')],
)
def test_the_authors_word_that_a_value_is_no_secret_holds_for_that_value(cast, key, value):
    body = change_body()
    baselines = body["baselines"] | {"reserve": {key: value}}
    documents = body["documents"] | {"reserve": {key: value}}
    change = approved_change(cast, baselines=baselines, documents=documents, not_secret=[key])
    reporter = Reporter(cast.owner, change)
    cases = [("reserve", key, value), ("reserve", key, f"token={SECRET}")]
    reporter.run(step(changes=changes_of(cases)))
    said_ordinary, other = reporter.steps()[0]["changes"]
    assert said_ordinary["earlier"] == value
    assert "$secret" in other["earlier"]
