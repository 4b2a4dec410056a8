"""What is said of the parts of a new task that its command does not send."""

import pytest
from django.urls import reverse

from tests.factories import signed_in
from tests.vendors.dts.tuning.guide import Browser
from tests.vendors.dts.tuning.pulled_files import pulled
from wizard.library.models import Configuration
from wizard.operations.build import BuildRequest, build
from wizard.vendors import product

FORMATS = product("dts").formats
ROUTE = {"job": "sync", "source": "mysql", "dest": "mysql"}


@pytest.mark.parametrize(
    ("format_id", "options", "is_sent"),
    [
        ("reserve", {}, False),
        ("reserve", {"details": {"job-id": "j1", "instance-id": "i1"}}, True),
        ("reserve", {"change": True, "values": {"maxRetryTime": "600"}}, True),
        ("parameters", {"values": {"07/sink.task.number": "8"}}, True),
    ],
)
def test_a_job_id_is_sent_or_named_in_a_warning(format_id, options, is_sent):
    options = {"details": {"job-id": "j1"}} | options
    built = build(BuildRequest(format=FORMATS[format_id], facts=ROUTE, export="aliyun", **options))
    warnings = [str(each.text) for each in built.findings if each.severity == "warning"]
    assert ("--DtsJobId j1" in built.output.text) == is_sent
    assert any("j1" in text and "--change" in text for text in warnings) != is_sent


def test_a_saved_new_task_leads_to_the_command_for_its_parameters(cast):
    client = signed_in(cast.owner)
    wizard = Browser(client).give(pulled()).press("Prepare only this: Use more threads")
    wizard.press("Create a task").press("Save").press("Save the configuration")
    saved = Configuration.objects.get(name="Tuning of orders")
    page = client.get(reverse("export-revision", args=[saved.pk, 1])).text
    assert '<a href="?document=parameters">the second command' in page
