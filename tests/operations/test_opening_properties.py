"""Seeded properties of the whole path from bytes to an export."""

import json
from functools import cache

from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from tests.helpers import build_request, checked, facts
from wizard.core.compare.difference import compare_documents
from wizard.core.documents.schema import json_schema
from wizard.core.route import make_route
from wizard.operations.build import build
from wizard.operations.check import check_file
from wizard.vendors import find_format

RESERVE = find_format("reserve")
ROUTES = st.sampled_from(
    ["", "sync mysql kafka", "migration tidb maxcompute", "tracking oracle", "sync mariadb mariadb"]
)
SCALARS = (
    st.none() | st.booleans() | st.integers(-2, 10**6) | st.floats(-9, 9) | st.text(max_size=6)
)
ANY_JSON = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)
PIECES = st.sampled_from(
    [
        *'{}[]:,"\\\n',
        '\\"',
        '"Reserve"',
        '"maxRetryTime"',
        '"Parameters"',
        '"body"',
        "1",
        "NaN",
        "é",
    ]
)


def plausible(parameter):
    texts = [c.value for c in parameter.choices] or ["", "1", "600", "vpc-1", "192.0.2.1:80", "[]"]
    return st.sampled_from(texts) | st.sampled_from(
        [*texts, True, False, 1, 600, {}, {"$secret": "A"}]
    )


@st.composite
def documents(draw):
    wire = [p for p in RESERVE.parameters.values() if p.type != "preset"]
    document = draw(st.dictionaries(st.text(max_size=4), ANY_JSON, max_size=2))
    for parameter in draw(st.lists(st.sampled_from(wire), max_size=4)):
        value, (head, *rest) = draw(plausible(parameter)), parameter.key.split("/")
        if len(rest) == 2:
            document[head] = [{"module": rest[0], "name": rest[1], "value": value}]
        else:
            document[head] = {rest[0]: value} if rest else value
    return document


@cache
def validator(route):
    schema = json_schema(RESERVE, make_route(RESERVE.product, facts(route)))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


@given(st.binary(max_size=40) | st.lists(PIECES, max_size=14).map("".join))
def test_any_bytes_give_findings_and_never_a_traceback(data):
    report = check_file(data, None, {})
    assert report.format or [placed.finding.severity for placed in report.findings] == ["error"]
    json.dumps(report.as_json(), ensure_ascii=False).encode()


@given(
    st.dictionaries(
        st.sampled_from(
            [
                "Reserve",
                "Parameters",
                "SourceEndpoint",
                "DbList",
                "body",
                "JobType",
                *filter(None, RESERVE.containers),
            ]
        ),
        ANY_JSON,
    )
)
def test_any_envelope_gives_findings_and_never_a_traceback(value):
    report = check_file(json.dumps(value), None, {})
    assert all(placed.finding.line == 1 for placed in report.findings)


@given(documents(), ROUTES)
def test_open_then_export_is_the_identity(document, route):
    text = json.dumps(document)
    output, findings = build(build_request(RESERVE, facts(route), source=text))
    if output:
        assert json.dumps(json.loads(output.text)) == text
        assert compare_documents(RESERVE, document, json.loads(output.text)) == []
    else:
        assert {f.code for f in findings if f.severity == "error"} - {"schema-violation"}


@given(documents(), ROUTES)
def test_what_the_engine_passes_the_schema_passes(document, route):
    assert checked(document, route).errors or validator(route).is_valid(document)
