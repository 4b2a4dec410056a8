"""Which resources are found in a file, and what is said of those that are not read."""

import json
import subprocess
import sys
from textwrap import indent

import pytest

from tests.sources.ros.templates import SYNC, only_block, place_of, placed, read, template
from tools.stress.cost.code_ros import FILES
from wizard.core.readers.opened import OpenError
from wizard.sources.blocks import Found
from wizard.sources.plain import PlainWriter

RESOURCE = f"Type: {SYNC}\nProperties:\n  DtsJobName: here\n"
AS_JSON = json.dumps({"Type": SYNC, "Properties": {"DtsJobName": "here"}}, indent="\t")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (template("DtsJobName: here"), "Copy"),
        ("Copy:\n" + indent(RESOURCE, "  "), "Copy"),
        ("  Copy:\n" + indent(RESOURCE, "    "), "Copy"),
        ("Copy:\n" + indent(RESOURCE, "    "), "Copy"),
        (RESOURCE, ""),
        (indent(RESOURCE, "    "), ""),
        (indent(RESOURCE, "    ").lstrip(), ""),
        (f'{{"Resources": {{"Copy": {AS_JSON}}}}}', "Copy"),
        (AS_JSON, ""),
        (f'\t"Copy": {AS_JSON},\n', "Copy"),
        (AS_JSON[1:-1], ""),
    ],
)
def test_a_resource_is_found_in_a_template_or_cut_from_one(text, name):
    block = only_block(text)
    assert (block.container, block.kind, block.name) == ("ros", SYNC, name)
    place = block.arguments.members["DtsJobName"].value.spot_at(0).place
    assert (place.line, place.column) == place_of(text, "here")


def test_a_cut_piece_may_have_lost_its_anchors():
    block = only_block(template("<<: *common\nReserve: *reserve"))
    assert PlainWriter().plain(block.arguments)["Reserve"] == "<unresolved alias>"


def test_json_has_its_own_numbers_and_escapes():
    text = AS_JSON.replace('"here"', '[1e3, "\\ud83d\\ude00"]')
    assert PlainWriter().plain(only_block(text).arguments) == {"DtsJobName": [1000.0, "😀"]}


def test_a_trailing_comma_is_an_error_in_json_only():
    text = AS_JSON.replace('"here"', '"here",')
    assert len(read(text, "stack.yml").blocks) == 1
    with pytest.raises(OpenError, match="trailing comma"):
        read(text, "stack.json")


def test_each_document_has_its_own_parameters():
    documents = [
        template("X: !Ref A", f"Parameters: {{A: {{Type: Number, Default: {number}}}}}")
        for number in (1, 2)
    ]
    text = "---\n".join([*documents, "a: b: c"])
    found = read(text)
    assert [PlainWriter().plain(block.arguments) for block in found.blocks] == [{"X": 1}, {"X": 2}]
    assert placed(found.findings) == [("error", "bad-syntax", *place_of(text, ": c"))]


def test_broken_json_text_in_one_resource_leaves_the_others():
    broken = """  Other: {Type: 'KIND', Properties: {X: !GetJsonValue [a, '{"a": oops}']}}"""
    text = template("X: 1") + broken.replace("KIND", SYNC)
    found = read(text)
    assert [block.name for block in found.blocks] == ["Copy"]
    assert placed(found.findings) == [("error", "bad-syntax", *place_of(text, "oops"))]


def test_the_comments_above_a_resource_are_kept():
    comments = "  # far\n\n  # replication-wizard: --source sls\r\n  #near\n  Copy:"
    block = only_block(template("X: 1").replace("  Copy:", comments))
    assert block.comments == ("replication-wizard: --source sls", "near")


@pytest.mark.parametrize(
    ("line", "hint"), [("Reserve: {}", "under Properties"), ("DependOn: a", "DependsOn?")]
)
def test_an_unknown_attribute_gets_a_warning(line, hint):
    text = template("X: 1") + f"    {line}\n"
    [finding] = only_block(text).findings
    assert placed([finding]) == [("warning", "unknown-key", *place_of(text, line))]
    assert hint in finding.message


@pytest.mark.parametrize(
    "text",
    [
        "{{- if .Values.on }}\nkind: [Job\n{{- end }}",
        f"# Type: {SYNC}\nbroken: [",
        f"types: [{SYNC}]",
        template("X: 1", kind="ALIYUN::ECS::VPC"),
        "script: aliyun dts DescribeDtsJobs && aliyun ecs ConfigureDtsJob",
        "# aliyun dts ConfigureDtsJob",
    ],
)
def test_other_yaml_holds_nothing(text):
    assert read(text) == Found([])


def test_other_yaml_is_not_parsed():
    program = (
        "import sys; from tests.sources.ros.templates import read; read('a: b'); "
        "assert 'yaml' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("line", ["{% if big %}\nA: 1", "{{- if .big }}\nA: 1", "A: {{ a }}-b"])
def test_a_template_for_another_tool_gets_a_warning_and_no_error(line):
    text = template(f"B: 1\n{line}")
    assert placed(read(text).findings) == [("warning", "not-checked", *place_of(text, "{"))]


def test_braces_elsewhere_do_not_excuse_a_slip():
    with pytest.raises(OpenError):
        read(template("A: '{{ a }}'\nB: 1\nC: 1\nD: a: b"))


@pytest.mark.parametrize(
    "command",
    [
        "aliyun dts ConfigureDtsJob --Reserve '{}'",
        "aliyun --profile ci dts configure-dts-job",
        "aliyun dts \\\n      ConfigureDtsJob",
    ],
)
def test_a_command_in_a_script_is_named(command):
    text = f"deploy:\n  script: |\n    {command}\n"
    [note] = read(text).findings
    assert placed([note]) == [("note", "not-checked", 3, 5)]
    assert "ConfigureDtsJob" in note.message


WORKSPACE = """\
Transform: Aliyun::Terraform-v1.5
Workspace:
  variables.tf: |-
    variable "name" { default = "中文 here" }
  main.tf: |-
    resource "alicloud_dts_synchronization_job" "copy" {
      dts_job_name = var.name
    }
"""


def test_terraform_in_a_workspace_is_read_with_the_templates_places():
    block = only_block(WORKSPACE)
    assert (block.container, block.spot.place.line) == ("terraform", 6)
    place = block.arguments.members["dts_job_name"].value.spot_at(3).place
    assert (place.line, place.column) == place_of(WORKSPACE, "here")


@pytest.mark.parametrize(
    "text",
    [
        WORKSPACE.replace("main.tf", "modules/copy/main.tf"),
        WORKSPACE + "  terraform.tfvars: name = 1\n",
        WORKSPACE.replace("Aliyun::Terraform", "Other"),
    ],
)
def test_terraform_that_cannot_be_followed_is_named(text):
    found = read(text)
    assert found.blocks == []
    assert placed(found.findings) == [("note", "not-checked", *place_of(text, "alicloud_dts"))]


@pytest.mark.parametrize(
    "shape",
    [
        "alias bomb",
        "merge bomb",
        "cyclic alias",
        "nesting through aliases",
        "open brackets",
        "nested lists",
        "tag directives",
        "doubling text",
        "doubling maps",
        "chain of locals",
        "chain of conditions",
        "long delimiter",
        "many jobs with one text",
        "JSON with open brackets",
    ],
)
def test_a_bomb_is_refused(shape):
    with pytest.raises(OpenError) as raised:
        read(FILES[shape]())
    assert raised.value.finding.code == "too-large"


def test_a_bomb_that_no_job_uses_costs_nothing():
    assert only_block(FILES["alias bomb"]().replace("Reserve: *n30", "Reserve: *n0"))
