"""Names that a template does not declare, commas in a value, and properties on their own."""

import pytest

from tests.sources.ros.templates import only_block, place_of, read, template, value_of
from wizard.core.readers.opened import OpenError
from wizard.sources.plain import PlainWriter

PARAMETERS = "Parameters: {Retry: {Type: Number}, Db: {Type: String, Default: shop}}\n"
WHOLE = f"ROSTemplateFormatVersion: '2015-09-01'\n{PARAMETERS}"


@pytest.mark.parametrize(
    ("value", "meant"), [("!Ref Retyr", ["Retry"]), ("!Sub '${Dbb}-${Retyr}'", ["Db", "Retry"])]
)
def test_a_name_that_is_declared_nowhere_gets_a_warning(value, meant):
    findings = only_block(template(f"X: {value}", WHOLE)).findings
    assert [each.message.rpartition(" ")[2] for each in findings] == [f"{each}?" for each in meant]
    assert {each.severity for each in findings} == {"warning"}


@pytest.mark.parametrize(
    ("value", "before"),
    [
        ("!Ref Retyr", PARAMETERS),  # the rest of the template may have been cut off
        ("!Ref Retry", WHOLE),
        ("!Ref Copy", WHOLE),
        ("!Sub '${Copy.DtsJobId} ${Copy[0].DtsJobId} ${ALIYUN::Index} ${!Other}'", WHOLE),
        ("!Sub ['${Own}', {Own: 1}]", WHOLE),
    ],
)
def test_any_other_name_gets_none(value, before):
    assert only_block(template(f"X: {value}", before)).findings == ()


def test_a_key_knows_the_text_parameter_of_its_name():
    members = value_of("{Db: 1, Retry: 2}", WHOLE).members
    name, held = members["Db"].namesake
    assert (name, held.text) == ("Db", "shop")
    assert members["Retry"].namesake is None


@pytest.mark.parametrize("rest", ["}", ", B: }", ",two , B: }"])
def test_what_a_comma_cuts_from_a_value_is_left_out(rest):
    text = template(f"X: {{A: , Password: ab,hunter2{rest}")
    block = only_block(text)
    (finding,) = block.findings
    assert (finding.line, finding.column) == place_of(text, "Password")
    assert set(PlainWriter().plain(block.arguments)["X"]) - {"B"} == {"A", "Password"}


@pytest.mark.parametrize(
    "text", ["Reserve:\n  a: 1\n", "      Reserve: {a: 1}\n", "Properties:\n  Reserve: {a: 1}\n"]
)
def test_a_document_alone_is_a_fragment(text):
    block = only_block(text)
    assert block.container == "fragment"
    assert PlainWriter().plain(block.arguments) == {"Reserve": {"a": 1}}


@pytest.mark.parametrize("text", ["a:\n  Reserve: {b: 1}\n", "a: [\nReserve: 1", "Parameters: {}"])
def test_other_yaml_is_no_fragment(text):
    assert read(text) == ([], ())


def test_a_broken_fragment_is_an_error():
    with pytest.raises(OpenError, match="YAML"):
        read("Reserve: {a: 1")
