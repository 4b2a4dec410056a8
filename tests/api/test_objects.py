"""Patterns and paths in `build`, and in a new configuration."""

import json

import pytest

from tests.factories import with_token
from tests.vendors.dts import samples
from tests.vendors.dts.objects.lists import listed, whole, with_members
from wizard.core.limits import MAX_FILE_BYTES, MAX_KEYS

MYSQL = {"job": "sync", "source": "mysql", "dest": "mysql"}
CUT_SHORT = "USE shop;\nCREATE TABLE a (id int);\nCREATE TABLE tmp (id int);\nCREATE TABLE b (id"
CHOICE = {
    "tables": CUT_SHORT,
    "include": ["shop.*"],
    "exclude": ["shop.t*"],
    "set": {"shop/name": 2, "shop/Table/*/dml_op": ["i", "u"], "shop/Table/a/filter": None},
}
CHOSEN = with_members(listed(a={"dml_op": "i,u"}), name="2")
LONG_COMMENT = f"-- {'x' * 1024}\n" * (MAX_FILE_BYTES // 1024)
MANY_TABLES = "\n".join(f"shop.table_{number:05}" for number in range(10_000))


def build(client, **members):
    body = {"format": "db-list", "route": MYSQL} | members
    return client.post("/api/v1/build", body, content_type="application/json")


def create(user, **members):
    body = {"name": "Shop", "route": MYSQL, "documents": {"reserve": {"targetTableMode": "0"}}}
    client = with_token(user)
    return client.post("/api/v1/configurations", body | members, content_type="application/json")


def lines_of(findings):
    return [each["line"] for each in findings if each["document"] == "tables" and each.get("line")]


def test_build(client):
    reply = build(client, **CHOICE).json()
    assert json.loads(reply["text"]) == CHOSEN
    assert reply["notes"][0].startswith("shop → 2: 1 table")
    assert lines_of(reply["findings"]) == [4]


@pytest.mark.parametrize(
    ("members", "status", "said"),
    [
        ({"tables": CUT_SHORT, "exclude": ["tm*"]}, 422, "no-match"),
        ({"tables": CUT_SHORT, "exclude": ["shop.tmp"]}, 422, "is incomplete"),
        ({"include": ["shop.*"]}, 400, "Use `tables`"),
        ({"tables": "orders"}, 400, "Use `tables_database`"),
        ({"format": "reserve", "include": ["shop"]}, 400, "does not take `include`"),
        ({"include": "shop"}, 422, "list"),
        ({"include": ["a"] * (MAX_KEYS + 1)}, 413, "more than"),
        ({"include": ["a" * 2000]}, 422, "too-large"),
    ],
)
def test_a_fault(client, members, status, said):
    reply = build(client, **members)
    assert reply.status_code == status
    assert said in reply.text


def test_tables_may_be_longer_than_a_document(client):
    script = "USE shop;\nCREATE TABLE a (id int);\n" + LONG_COMMENT
    assert json.loads(build(client, tables=script).json()["text"]) == whole()


def test_many_patterns_fit_into_a_request(client):
    plain = [f"shop.table_{number:05}" for number in range(1000)]
    with_wildcards = [f"shop.table_09{number:02}?" for number in range(50)]
    reply = build(client, tables=MANY_TABLES, exclude=plain + with_wildcards).json()
    assert len(json.loads(reply["text"])["shop"]["Table"]) == 8500


@pytest.mark.parametrize(
    "members",
    [
        {"exclude": [f"shop.*?{number}?*" for number in range(1000)]},
        {"set": {"shop/Table/*/filter": "a" * 60_000}},
        {"set": {"shop/Table/*/name": "{name}" * 10_000}},
        {"from": samples.tables(27_000), "exclude": ["shop.t00001"]},
    ],
)
def test_too_much_work_is_refused(client, members):
    reply = build(client, tables=MANY_TABLES, **members)
    assert (reply.status_code, reply.json()["findings"][-1]["code"]) == (422, "too-large")


def test_a_new_configuration(cast):
    reply = create(cast.owner, **CHOICE).json()
    assert json.loads(reply["details"]["db-list"]) == CHOSEN
    assert reply["has_source_list"] is True
    assert lines_of(reply["build_findings"]) == [4]


def test_a_new_configuration_that_adds_a_table(cast):
    running = {"db-list": samples.reply(DbObject=json.dumps(listed("a")))}
    members = {"documents": running, "baselines": running, "include": ["shop.b"]}
    reply = create(cast.owner, intent="change", **members).json()
    assert reply["baselines"]["db-list"] == listed("a")
    assert json.loads(reply["details"]["db-list"]) == listed("a", "b")


@pytest.mark.parametrize(
    ("members", "said"),
    [
        ({"tables": CUT_SHORT, "exclude": ["tm*"]}, "Did you mean “shop.tm*”?"),
        ({"tables": "{}"}, "tables: This is JSON"),
        ({"route": {}, "documents": {"huawei-kafka": {}}, "set": {"a": 1}}, "does not take `set`"),
    ],
)
def test_a_configuration_is_not_saved_with_another_list_than_was_meant(cast, members, said):
    reply = create(cast.owner, **members)
    assert reply.status_code == 400
    assert said in reply.json()["detail"]


REPLY = samples.reply(DbObject=json.dumps(listed("a")))


@pytest.mark.parametrize(
    "members",
    [
        {"documents": {"reserve": REPLY}, "include": ["shop.b"]},
        {"documents": {"db-list": REPLY}, "include": ["shop.b"]},
        {
            "documents": {"reserve": samples.RESERVE},
            "baselines": {"reserve": REPLY},
            "include": ["shop.b"],
        },
        {"documents": {"reserve": REPLY, "db-list": listed("a", "b")}},
    ],
)
def test_a_reply_is_the_baseline_of_a_change_of_objects(cast, members):
    reply = create(cast.owner, intent="change", **members).json()
    assert reply["baselines"] == {"reserve": samples.RESERVE, "db-list": listed("a")}
    assert reply["documents"]["reserve"] == samples.RESERVE
    assert json.loads(reply["details"]["db-list"]) == listed("a", "b")


def test_a_reply_without_a_choice_of_objects_is_the_reserve_to_send(cast):
    reply = create(cast.owner, intent="change", documents={"reserve": REPLY}).json()
    assert reply["baselines"] == {"reserve": {}, "db-list": listed("a")}


@pytest.mark.parametrize(
    ("members", "kept"),
    [
        ({"details": {"db-list": json.dumps(whole())}}, whole()),
        (
            {"details": {"db-list": json.dumps(whole())}, "baselines": {"reserve": REPLY}},
            listed("a"),
        ),
        (
            {"documents": {"reserve": samples.request()}, "baselines": {"reserve": REPLY}},
            listed("a"),
        ),
    ],
)
def test_a_list_that_only_comes_along_changes_no_objects(cast, members, kept):
    reply = create(cast.owner, intent="change", **members).json()
    assert json.loads(reply["details"]["db-list"]) == reply["baselines"]["db-list"] == kept
    codes = [each["code"] for each in reply["build_findings"] if each["code"] != "read-as"]
    assert codes == ["not-sent"]


def test_an_undo_has_no_findings_that_describe_its_change(client):
    change = {"change": True, "set": {"db-list": listed("a", "c")}, "as": "aliyun"}
    change["from"] = samples.reply(DbObject=json.dumps(listed("a", "b")))
    forward = {each["code"] for each in build(client, **change).json()["findings"]}
    undo = build(client, undo=True, **change).json()
    of_the_change = {"objects-removed", "objects-added", "risky-value"}
    assert of_the_change <= forward
    assert of_the_change.isdisjoint(each["code"] for each in undo["findings"])
    assert any("It removes what the change added: shop.c" in note for note in undo["notes"])


@pytest.mark.parametrize("name", ["reserve", "db-list"])
def test_the_script_of_a_reply_with_one_more_table_makes_one_change(cast, name):
    saved = create(cast.owner, intent="change", documents={name: REPLY}, include=["shop.b"]).json()
    query = {"as": "aliyun", "revision": 1, "unapproved": "true"}
    script = with_token(cast.owner).get(f"/api/v1/configurations/{saved['id']}/export", query).text
    assert script.count("dts ModifyDtsJob") == 1
    assert "--DbList" in script
