"""A merge keeps both people's changes, and asks only where they changed the same leaf."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import facts
from tests.vendors.dts import samples
from wizard.core.compare.difference import compare_tasks
from wizard.core.compare.lines import merge_scripts
from wizard.core.compare.merge import merge_tasks
from wizard.core.route import make_route
from wizard.core.task import Task
from wizard.vendors import find_format

JDBC = "source.connector.database."
KEYS = "source.connector.message.key.columns"


def task(format_id, document, route=""):
    product = find_format(format_id).product
    return Task(route=make_route(product, facts(route)), documents={format_id: document})


def merged(format_id, base, mine, theirs, choices=None):
    result = merge_tasks(*(task(format_id, each) for each in (base, mine, theirs)), choices or {})
    return result.task.documents[format_id], [conflict.key for conflict in result.conflicts]


def accounts(*users):
    rows = [{"user": user, "host": "%", "oldHost": "%", "is_migrate": True} for user in users]
    return {"privilegeDbList": json.dumps(rows, separators=(",", ":"))}


def entries(**values):
    return [{"module": "07", "name": name, "value": value} for name, value in values.items()]


def script(text):
    return {"etlOperatorSetting": "\n".join(text)}


@pytest.mark.parametrize(
    ("format_id", "base", "mine", "theirs", "expected"),
    [
        ("reserve", accounts("a"), accounts("a", "m"), accounts("a", "t"), accounts("a", "t", "m")),
        ("reserve", {}, accounts("m"), accounts("t"), accounts("t", "m")),
        ("reserve", accounts("a"), {}, accounts("a", "t"), accounts("t")),
        ("reserve", accounts("a", "b"), accounts("a"), accounts("b"), {}),
        (
            "datafusion",
            {},
            {f"{JDBC}m": "1"},
            {f"{JDBC}t": "2"},
            {f"{JDBC}t": "2", f"{JDBC}m": "1"},
        ),
        (
            "datafusion",
            {KEYS: "s.a:id"},
            {KEYS: "s.a:id;s.m:id"},
            {KEYS: "s.a:id;s.t:id"},
            {KEYS: "s.a:id;s.t:id;s.m:id"},
        ),
        (
            "reserve",
            {},
            {"srcConnArgs": {"m": "1"}},
            {"srcConnArgs": {"t": "2"}},
            {"srcConnArgs": {"t": "2", "m": "1"}},
        ),
        ("parameters", entries(a=1), entries(a=2), entries(a=1, t=3), entries(a=2, t=3)),
        ("reserve", script("abcd"), script("aBcd"), script("abCd"), script("aBCd")),
        ("reserve", script("ab"), script("abm"), script("tabt"), script("tabtm")),
        ("reserve", script("abc"), script("ac"), script("acx"), script("acx")),
        (
            "reserve",
            {"maxRetryTime": 600},
            {"maxRetryTime": "700"},
            {"maxRetryTime": 700},
            {"maxRetryTime": 700},
        ),
    ],
)
def test_both_changes_are_kept_without_a_question(format_id, base, mine, theirs, expected):
    assert merged(format_id, base, mine, theirs) == (expected, [])


def test_two_members_of_one_table():
    mine = samples.tables(1)
    mine["shop"]["Table"]["t00000"]["name"] = "orders"
    theirs = samples.tables(1)
    del theirs["shop"]["Table"]["t00000"]["filter"]
    assert merged("db-list", samples.tables(1), mine, theirs) == (samples.edited_tables(1), [])


@pytest.mark.parametrize(
    ("format_id", "base", "mine", "theirs", "key"),
    [
        ("reserve", {"srcSSL": "0"}, {"srcSSL": "1"}, {}, "srcSSL"),
        ("reserve", script("abc"), script("aMc"), script("aTc"), "etlOperatorSetting/2"),
        ("parameters", entries(a=1), entries(a=2), entries(a=3), "07/a"),
        # Half a database would have no "all", which DTS reads as every table.
        (
            "db-list",
            samples.tables(1) | {"x": {}},
            {"x": {}},
            samples.tables(2) | {"x": {}},
            "shop",
        ),
    ],
)
def test_the_same_leaf_is_a_question_with_two_answers(format_id, base, mine, theirs, key):
    conflict = f"values:{format_id}:{key}"
    assert merged(format_id, base, mine, theirs, {conflict: "mine"}) == (mine, [key])
    assert merged(format_id, base, mine, theirs, {conflict: "theirs"}) == (theirs, [key])


def test_each_keeps_their_part_of_the_route_and_their_detail():
    base = task("reserve", {}, "sync mysql mysql")
    mine = replace(task("reserve", {}, "sync mysql:ecs mysql"), details={"name": "m"})
    theirs = replace(task("reserve", {}, "sync mysql polardb-mysql"), details={"region": "t"})
    result = merge_tasks(base, mine, theirs, {})
    route = result.task.route.values
    assert (route["source-access"], route["dest"], result.conflicts) == ("ecs", "polardb-mysql", [])
    assert result.task.details == {"name": "m", "region": "t"}


def test_rows_that_are_kept_as_typed_gain_the_other_persons_row():
    base = task("datafusion", {}, "source=mysql")
    rows = [{"name": "twice", "value": "1"}, {"name": "twice", "value": "2"}]
    mine = replace(base, edits={"datafusion": {"otherJdbc": rows}})
    theirs = task("datafusion", {f"{JDBC}t": "3"}, "source=mysql")
    edits = merge_tasks(base, mine, theirs, {}).task.edits
    assert edits == {"datafusion": {"otherJdbc": [*rows, {"name": "t", "value": "3"}]}}


TABLE = st.dictionaries(st.sampled_from(["name", "filter"]), st.sampled_from("xyz"))
LISTS = st.dictionaries(st.sampled_from("abcd"), TABLE).map(
    lambda tables: {"shop": {"all": False, "Table": tables | {"fixed": {}}}}
)


def changes(before, after):
    found = compare_tasks(task("db-list", before), task("db-list", after))
    return {difference.key: difference.after for difference in found}


@given(LISTS, LISTS, LISTS)
def test_without_a_conflict_no_change_is_lost_and_none_is_made_up(base, mine, theirs):
    result, conflicts = merged("db-list", base, mine, theirs)
    my_changes = changes(base, mine)
    their_changes = changes(base, theirs)
    if conflicts:
        assert all(
            any(key.startswith(c) or c.startswith(key) for key in my_changes) for c in conflicts
        )
    elif not my_changes.keys() & their_changes.keys():
        assert changes(base, result) == my_changes | their_changes


@given(*[st.lists(st.sampled_from("abcde"), min_size=1, max_size=7)] * 2)
def test_a_script_that_only_one_changed_is_theirs_exactly(base, changed):
    # Each also changes another key, so that the script is merged and not just taken whole.
    mine = script(base) | {"srcSSL": "1"}
    assert merged("reserve", script(base), mine, script(changed)) == (mine | script(changed), [])
    assert merge_scripts("\n".join(base), "\n".join(changed), "\n".join(base), None) == "\n".join(
        changed
    )
