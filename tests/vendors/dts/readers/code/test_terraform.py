"""The provider's resources. The expected values are from its source and its documentation."""

import json

import pytest

from wizard.operations.check import check_file
from wizard.operations.opening import open_task, read_tasks
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.readers.fields import folded
from wizard.vendors.dts.terraform_resources import field_for, provider, resources

SYNC = "alicloud_dts_synchronization_job"
MIGRATION = "alicloud_dts_migration_job"
TRACKING = "alicloud_dts_subscription_job"
ALWAYS_REQUIRED = ("targetTableMode", "triggerMode")
SOURCE = {"source_endpoint_engine_name": "MySQL", "source_endpoint_instance_type": "RDS"}
DESTINATION = {
    "destination_endpoint_engine_name": "MySQL",
    "destination_endpoint_instance_type": "RDS",
    "data_synchronization": True,
}
TO_KAFKA = {
    "destination_endpoint_engine_name": "KAFKA",
    "destination_endpoint_instance_type": "ECS",
}


def resource(kind=SYNC, **arguments):
    arguments = SOURCE | ({} if kind == TRACKING else DESTINATION) | arguments
    lines = [f"  {name} = {json.dumps(value)}\n" for name, value in arguments.items()]
    return f'resource "{kind}" "a" {{\n{"".join(lines)}}}\n'


def all_findings_in(text):
    return [each.finding for each in check_file(text, None, {}).findings]


def findings_in(text):
    """These resources are short, so they lack keys that have nothing to do with the test."""
    return [each for each in all_findings_in(text) if each.key not in ALWAYS_REQUIRED]


def argument_at(text, finding):
    return text.splitlines()[finding.line - 1].split()[0]


@pytest.mark.parametrize(
    ("kind", "job"), [(SYNC, "sync"), (MIGRATION, "migration"), (TRACKING, "tracking")]
)
def test_the_type_tells_the_job(kind, job):
    assert open_task(resource(kind)).task.route.given["job"] == job


def test_an_instance_is_no_task():
    assert read_tasks(resource("alicloud_dts_synchronization_instance")).tasks == []


@pytest.mark.parametrize("kind", resources())
def test_each_argument_that_is_sent_is_a_field_of_the_call(kind):
    fields = {folded(name) for name in api_names()["request_fields"][resources()[kind].action]}
    sent = set(resources()[kind].sent) - {*provider()["reserve_keys"], "job_parameters"}
    assert {folded(field_for(name)) for name in sent} <= fields


def test_arguments_are_read_under_the_apis_names_or_named_as_left_out():
    text = resource(src_primary_vswitch_id="vsw-1", status="Suspending", depends_on=[])
    opened = open_task(text)
    assert opened.task.details == {"source-primary-vswitch": "vsw-1"}
    assert any(each.message.endswith(": status.") for each in opened.findings)


@pytest.mark.parametrize(
    ("kind", "name", "said"),
    [(SYNC, "reserved", "Did you mean reserve?"), (MIGRATION, "reserve", "the aliyun command")],
)
def test_an_argument_that_the_resource_lacks_is_a_warning(kind, name, said):
    text = resource(kind, **{name: '{"targetTableMode":"9"}'})
    [only] = findings_in(text)
    assert (only.severity, only.code, argument_at(text, only)) == ("warning", "unknown-key", name)
    assert said in only.message


def test_an_object_needs_jsonencode():
    [only] = findings_in(resource(reserve={"targetTableMode": "0"}))
    assert (only.severity, only.code) == ("error", "wrong-type")
    assert "jsonencode" in only.message


def test_only_the_sync_jobs_validators_ignore_case():
    assert findings_in(resource(SYNC, source_endpoint_engine_name="mysql")) == []
    [only] = findings_in(resource(MIGRATION, source_endpoint_engine_name="mysql"))
    assert (only.severity, only.code) == ("warning", "not-a-choice")


def test_nothing_is_missing_from_the_reserve_of_a_migration_job():
    codes = [each.code for each in all_findings_in(resource(MIGRATION, **TO_KAFKA))]
    assert "missing" not in codes
    assert "destSSL" in [each.key for each in findings_in(resource(SYNC, **TO_KAFKA))]


@pytest.mark.parametrize("kind", [SYNC, MIGRATION])
def test_an_ssl_argument_is_a_key_of_the_reserve(kind):
    assert open_task(resource(kind, source_endpoint_ssl=1)).document == {"srcSSL": "1"}
    text = resource(kind, destination_endpoint_ssl="3")  # which is only for Kafka
    [only] = findings_in(text)
    assert (only.key, argument_at(text, only)) == ("destSSL", "destination_endpoint_ssl")


def test_an_ssl_argument_replaces_the_reserves_value():
    text = resource(reserve='{"srcSSL":"0"}', source_endpoint_ssl="1")
    assert open_task(text).document == {"srcSSL": "1"}
    [only] = findings_in(text)
    assert (only.code, argument_at(text, only)) == ("contradiction", "source_endpoint_ssl")
    assert findings_in(resource(reserve='{"srcSSL":"1"}', source_endpoint_ssl="1")) == []


def test_a_tracking_job_needs_no_reserve_for_its_network():
    vpc = {"subscription_instance_vpc_id": "vpc-1", "subscription_instance_vswitch_id": "vsw-1"}
    assert findings_in(resource(TRACKING, subscription_instance_network_type="vpc", **vpc)) == []
    assert findings_in(resource(TRACKING, subscription_instance_network_type="classic")) == []
    lacking = findings_in(resource(TRACKING, subscription_instance_network_type="vpc"))
    assert {each.key for each in lacking} == {"vpcId", "vswitchId"}
