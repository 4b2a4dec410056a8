"""Tasks from code on the pages: their unresolved values and facts, and where a refusal is."""

import json
from html import unescape

import pytest
from django.urls import reverse

from tests.core.unresolved.tasks import WITH_OBJECTS, X, random_tasks, with_a_stand_in
from tests.forms import fields_of, post_form
from wizard.builder.links import address, link_for
from wizard.builder.working_copy import WorkingCopy
from wizard.core.route import make_route
from wizard.core.task import Task
from wizard.library.stored import STORED_VERSION, dump_task, load_task
from wizard.vendors import product

pytestmark = pytest.mark.django_db

TERRAFORM = """\
resource "alicloud_dts_synchronization_job" "orders" {
  dts_instance_id                    = "dts-1"
  source_endpoint_engine_name        = "MySQL"
  source_endpoint_instance_type      = "RDS"
  destination_endpoint_engine_name   = "MySQL"
  destination_endpoint_instance_type = "RDS"
  structure_initialization           = true
  data_initialization                = true
  data_synchronization               = true
  db_list = jsonencode({ shop = { name = "shop", all = true } })
  reserve = jsonencode({ targetTableMode = "0", triggerMode = "manual" })
}
"""
RESERVE = 'jsonencode({ targetTableMode = "0", triggerMode = "manual" })'
TASKS = [*WITH_OBJECTS, *random_tasks([0])]


def opened(client, text):
    return client.post("/", {"document": text})


def draft_of(page):
    return json.loads(fields_of(page)["_draft"][0])


@pytest.mark.parametrize("task", TASKS, ids=range(len(TASKS)))
def test_a_form_that_is_posted_back_keeps_every_stand_in(client, task):
    for changed in list(with_a_stand_in(task))[1::29]:
        for fmt in changed.formats:
            url = address("edit", changed.route, fmt)
            page = client.post(url, {"_draft": WorkingCopy(changed).dumps()})
            assert "Only known at run time:" in page.text
            again = draft_of(post_form(client, url, fields_of(page)))
            assert not any(again.get("edits", {}).values()), changed.documents


def test_the_server_reads_no_file_that_terraform_names(client, tmp_path):
    on_disk = tmp_path / "reserve.json"
    on_disk.write_text('{"destTopic": "from-the-disk"}')
    page = opened(client, TERRAFORM.replace(RESERVE, f'file("{on_disk}")'))
    assert "from-the-disk" not in page.text
    [stand_in] = draft_of(page)["opened"]["reserve"]
    assert stand_in.startswith("<unresolved ")


def test_a_refusal_of_code_names_its_line_and_column_once(client):
    page = opened(client, TERRAFORM.replace(RESERVE, '"{\\"a\\": 1,}"'))
    assert page.text.count("Line 11, column") == 1
    assert opened(client, '{"a": 1,}').text.count("Line 1, column") == 1


def test_the_tasks_of_a_file_go_by_their_resources(client):
    page = opened(client, TERRAFORM + TERRAFORM.replace('"orders"', '"users"'))
    assert 'value="alicloud_dts_synchronization_job.users"' in page.text


def test_the_route_step_preselects_nothing_for_an_unresolved_fact(client):
    page = opened(client, TERRAFORM.replace('= "RDS"', "= var.kind", 1))
    url = unescape(page.text.split('data-address="')[1].split('"')[0])
    fields = fields_of(page)
    assert fields["source-access"] == [""]
    assert "Choose the route" in post_form(client, url, fields | {"_next": [""]}).text
    answered = post_form(client, url, fields | {"_next": [""], "source-access": ["ecs"]})
    assert "source-access=ecs" in answered.text
    assert "unresolved_facts" not in draft_of(answered)


def test_a_save_and_a_link_keep_an_unresolved_fact_open(client):
    route = make_route(product("dts"), {"job": "sync", "source": "mysql"}, ["source-access"])
    task = Task(route=route, intent=None, documents={"reserve": {"maxRetryTime": X}})
    assert "source-access" not in load_task(STORED_VERSION, dump_task(task)).route.values
    page = client.get(link_for(task, route.product.main_format))
    assert draft_of(page)["unresolved_facts"] == ["source-access"]


def test_compare_says_what_it_left_out(client):
    after = TERRAFORM.replace(RESERVE, "var.reserve")
    page = client.post(reverse("compare"), {"before": TERRAFORM, "after": after})
    assert "The compared parts mean the same" in page.text
    assert "only known at run time, from var.reserve" in page.text
