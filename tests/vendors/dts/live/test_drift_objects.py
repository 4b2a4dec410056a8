"""Two lists of objects differ if they copy something else, and not by how they are written."""

import pytest

from tests.vendors.dts.live.drifting import WHOLE_SHOP, shop
from wizard.core.route import make_route
from wizard.vendors.dts import VENDOR
from wizard.vendors.dts.live.drift.objects import compare_objects


def changes(wanted, found, source="mysql", dest="mysql"):
    route = make_route(VENDOR.product, {"job": "sync", "source": source, "dest": dest})
    return [(each.change, each.key) for each in compare_objects(wanted, found, route)]


def with_settings(objects, **settings):
    return {"shop": objects["shop"] | settings}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"shop": {}}, {"shop": {"name": "shop", "all": True, "state": "normal"}}),
        (shop("a"), {"shop": {"all": False, "Table": {"a": {"name": ""}}, "View": {}}}),
        (shop(a={"dml_op": "i,u"}), shop(a={"dml_op": "U, i"})),
        (shop("a"), shop(a={"dml_op": "i,u,d", "ddl_op": "ct,at,dt,rt,tt", "filter": ""})),
        (shop(a={"filter": "id>1"}), shop(a={"filter": " id>1 "})),
        (shop("a"), shop(a={"whatever": 1, "shard": 12, "conflict": "overwrite"})),
        (WHOLE_SHOP, with_settings(shop("a", "b"), all=True)),
        (
            with_settings(shop("a"), dml_op="i"),
            with_settings(shop(a={"dml_op": "i"}), dml_op="i"),
        ),
        (
            shop("a"),
            shop(a={"column": {"id": {"key": "PRI", "type": "int", "sharedKey": False}}}),
        ),
    ],
)
def test_spelling_and_additions_are_no_difference(one, other):
    assert changes(one, other) == []
    assert changes(other, one) == []


@pytest.mark.parametrize(
    ("wanted", "found", "expected"),
    [
        (shop("a", "b"), shop("a"), [("removed", "shop/Table/b")]),
        (shop("a"), shop("a", "b"), [("added", "shop/Table/b")]),
        (shop("a") | {"crm": {}}, {"crm": {}}, [("removed", "shop/Table/a")]),
        (WHOLE_SHOP | {"crm": {}}, {"crm": {}}, [("removed", "shop")]),
        ({"crm": {}}, WHOLE_SHOP | {"crm": {}}, [("added", "shop")]),
        (WHOLE_SHOP, shop("a"), [("changed", "shop/all")]),
        (shop("a"), WHOLE_SHOP, [("changed", "shop/all")]),
        (shop("a"), shop(a={"name": "b"}), [("changed", "shop/Table/a/name")]),
        (shop(a={"filter": "id>1"}), shop("a"), [("removed", "shop/Table/a/filter")]),
        (shop("a"), shop(a={"dml_op": "i,u"}), [("added", "shop/Table/a/dml_op")]),
        (shop("a"), shop(a={"ddl_op": "none"}), [("added", "shop/Table/a/ddl_op")]),
        (shop("a", "b"), with_settings(shop("a", "b"), dml_op="i"), [("added", "shop/dml_op")]),
        (
            WHOLE_SHOP,
            with_settings(shop("b", a={"filter": "id>1"}), all=True),
            [("added", "shop/Table/a/filter")],
        ),
        (
            with_settings(shop(a={"filter": "id>1"}), all=True),
            WHOLE_SHOP,
            [("removed", "shop/Table/a/filter")],
        ),
        (
            shop(a={"all": False, "column": {"id": {}, "pin": {}}}),
            shop(a={"all": False, "column": {"id": {"name": "id", "state": "checked"}}}),
            [("removed", "shop/Table/a/column/pin")],
        ),
    ],
)
def test_each_edit_is_one_difference(wanted, found, expected):
    assert changes(wanted, found) == expected


def test_a_table_that_keeps_its_operations_against_its_database_differs():
    wanted = with_settings(shop("a"), dml_op="i")
    found = with_settings(shop(a={"dml_op": "i,u,d"}), dml_op="i")

    assert changes(wanted, found) == [("added", "shop/Table/a/dml_op")]


def test_a_table_of_sql_server_goes_by_its_schema_and_name():
    def listing(key, **members):
        return {"shop": {"all": False, "Table": {key: {"name": "a", **members}}}}

    spelt_out = listing("a", srcSchema="dbo", destSchema="dbo")
    elsewhere = listing("a", srcSchema="sales")

    assert changes(listing("[dbo].[a]"), spelt_out, source="sqlserver") == []
    assert changes(spelt_out, elsewhere, source="sqlserver") == [
        ("removed", "shop/Table/a"),
        ("added", "shop/Table/[sales].[a]"),
    ]


def test_a_table_of_a_whole_database_goes_to_the_databases_topic():
    wanted = {"shop": {"name": "events", "all": True}}

    def with_table(name):
        return with_settings(wanted, Table={"a": {"name": name, "shard": 5}})

    assert changes(wanted, with_table("events"), dest="kafka") == []
    assert changes(wanted, with_table("a"), dest="kafka") == [("changed", "shop/Table/a/name")]
