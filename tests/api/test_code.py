"""A new configuration from code."""

import pytest

from tests.api.test_objects import create
from tests.builder.test_unresolved import terraform
from wizard.library.models import Configuration

OPEN_ROUTE = terraform(
    structure_initialization="var.s",
    data_initialization="false",
    source_endpoint_instance_type="var.t",
)


def saved(cast, code, **members):
    return create(cast.owner, **{"documents": {"reserve": code}, "route": {}} | members)


@pytest.mark.parametrize("intent", ["create", "change"])
def test_an_unresolved_route_is_asked_for(cast, intent):
    count = Configuration.objects.count()
    refused = saved(cast, OPEN_ROUTE, intent=intent)
    assert refused.status_code == 400
    assert "source-access" in refused.json()["detail"]
    assert "phases" in refused.json()["detail"]
    assert Configuration.objects.count() == count
    answers = {"source-access": "ecs", "phases": "incremental"}
    route = saved(cast, OPEN_ROUTE, intent=intent, route=answers).json()["route"]
    assert answers.items() <= route.items()


def test_with_no_intent_an_unresolved_route_is_saved_without_defaults(cast):
    route = saved(cast, OPEN_ROUTE, intent=None).json()["route"]
    assert route.keys().isdisjoint({"source-access", "phases"})


def test_what_the_reader_leaves_out_is_named_once(cast):
    code = terraform(checkpoin='"1"', instance_class='"large"')
    reply = saved(cast, code, documents={"reserve": code, "db-list": code}).json()
    unknown, left_out = [each["message"] for each in reply["build_findings"]]
    assert "checkpoin" in unknown
    assert "instance_class" in left_out


def test_set_fills_stand_ins_before_it_follows_paths(cast):
    code = terraform(db_list="jsonencode({ (var.db) = { name = var.db, all = true } })")
    reply = saved(cast, code, set={"shop/name": "copy", "<unresolved var.db>": "shop"}).json()
    assert reply["details"]["db-list"] == '{"shop":{"name":"copy","all":true}}'


@pytest.mark.parametrize(
    ("values", "said"),
    [({"<unresolved var.x>": "1"}, "has no"), ({"<unresolved var.r>": "1"}, "JSON object")],
)
def test_a_value_that_fits_no_stand_in_is_refused(cast, values, said):
    refused = saved(cast, terraform(reserve="var.r"), set=values)
    assert (refused.status_code, said in refused.json()["detail"]) == (400, True)


def test_an_unresolved_flag_is_asked_for_as_the_api_takes_it(cast):
    code = terraform(synchronization_direction="var.d")
    assert '`"two-way": "false"`' in saved(cast, code).json()["detail"]
    assert saved(cast, code, route={"two-way": "false"}).status_code == 201
