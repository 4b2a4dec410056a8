"""Editing, adding or removing one row on the page leaves every other row as it was opened."""

import json
import random
from dataclasses import dataclass
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from tests.helpers import evaluated
from wizard.builder.controls import Grid, as_posted, control_for
from wizard.builder.form_state import FormState, posted_edits

JDBC = "source.connector.database."
KEY_COLUMNS = "source.connector.message.key.columns"


@dataclass
class Field:
    """A field with rows, on a route where it applies."""

    key: str
    route: str
    fmt: str = "reserve"
    needs: dict | None = None

    def evaluate(self, value, edits=None):
        if self.key == "otherJdbc":
            document = {JDBC + name: cell for name, cell in value.items()}
        else:
            document = {**(self.needs or {}), self.key: value}
        return evaluated(self.route, edits, document, None, self.fmt)

    def after_posting(self, value, change):
        """Open `value`, let `change` alter what the page shows, post it, and return the value."""
        draft = self.evaluate(value).draft
        parameter = draft.format.parameters[self.key]
        typed = FormState(draft).typed(parameter)
        control = control_for(parameter, typed)
        context = control.context(parameter, typed, {})
        if isinstance(control, Grid):
            *rows, spare = [{column.key: text for column, text in row} for row in context["rows"]]
            fields = []
            for row in [*change(rows), spare]:
                fields += [(f"{self.key}:{name}", as_posted(text)) for name, text in row.items()]
        else:
            fields = [(f"{self.key}:text", change(context["text"]).replace("\n", "\r\n"))]
        edits = posted_edits(draft, QueryDict(urlencode(fields)))
        # The other fields were not posted, which would clear them.
        own_edits = {key: typed for key, typed in edits.items() if key == self.key}
        document = self.evaluate(value, own_edits).document
        if self.key == "otherJdbc":
            return {key.removeprefix(JDBC): cell for key, cell in document.items()}
        return document[self.key]


ACCOUNTS = Field("privilegeDbList", "migration mysql mysql", needs={"privilegeMigration": True})
HOSTS = Field(
    "srcHostPorts", "migration polardb-oracle:public kafka", needs={"srcHostPortCtl": "multiple"}
)
MAP = Field("srcConnArgs", "sync mysql oss-lake")
KEYS = Field(KEY_COLUMNS, "source=mysql", "datafusion")
OTHER_KEYS = Field("otherJdbc", "source=mysql", "datafusion")


def account(user, is_migrate=True, **members):
    return {"user": user, "host": "%", "oldHost": "%", "is_migrate": is_migrate, **members}


def with_last_row(**cells):
    return lambda rows: [*rows[:-1], rows[-1] | cells]


def replacing(old, new):
    return lambda text: text.replace(old, new)


def compact(value):
    return json.dumps(value, separators=(",", ":"))


@pytest.mark.parametrize(
    ("field", "opened", "change", "expected"),
    [
        (
            ACCOUNTS,
            compact([account("a ", "true"), account("b")]),
            with_last_row(user=" c "),
            compact([account("a ", "true"), account("c")]),
        ),
        (
            ACCOUNTS,
            [account(7), account("b")],
            with_last_row(is_migrate="false"),
            [account(7), account("b", is_migrate=False)],
        ),
        (
            ACCOUNTS,
            [account("a", "true"), account("b"), account("a")],
            lambda rows: rows[1:],
            [account("b"), account("a")],
        ),
        (
            ACCOUNTS,
            [{"plugin": [1]} | account("a ", "true"), account("b")],
            replacing('"b"', '"c "'),
            [{"plugin": [1]} | account("a ", "true"), account("c")],
        ),
        (
            ACCOUNTS,
            [account("a ", tries="1"), account("b", tries="2")],
            replacing('"2"', "2"),
            [account("a ", tries="1"), account("b", tries=2)],
        ),
        (
            ACCOUNTS,
            [account("a "), account("b", "True")],
            replacing('"True"', "true"),
            [account("a "), account("b")],
        ),
        (
            ACCOUNTS,
            [account(""), account("b")],
            replacing('"b"', '"c"'),
            [account(""), account("c")],
        ),
        (
            HOSTS,
            "192.0.2.1:1521, 192.0.2.2:1521,192.0.2.3:1",
            with_last_row(port=" ２"),
            "192.0.2.1:1521, 192.0.2.2:1521,192.0.2.3:2",
        ),
        (
            HOSTS,
            "192.0.2.1 :1521,192.0.2.2",
            replacing("2.2", "2.2： 1521\n192.0.2.3:1"),
            "192.0.2.1 :1521,192.0.2.2:1521,192.0.2.3:1",
        ),
        (KEYS, "a.b:id, x2;c.d:id", with_last_row(columns="k1, k2"), "a.b:id, x2;c.d:k1,k2"),
        (KEYS, "a.b:id;c.d:k", lambda rows: rows[1:], "c.d:k"),
        (KEYS, "a.b:k;c.d:id", with_last_row(columns="k"), "a.b:k;c.d:k,k"),
        (KEYS, "a.b:id, x2;c.d", replacing("c.d", "c.d: id"), "a.b:id, x2;c.d:id"),
        (
            MAP,
            {"a ": " 1", "b": 2, "c": "3"},
            with_last_row(value="4 "),
            {"a ": " 1", "b": 2, "c": "4"},
        ),
        (MAP, {"": " ", "b": 2, "c": "3"}, replacing("3", "4"), {"": " ", "b": 2, "c": "4"}),
        (MAP, '{"a": true, "b": "3"}', replacing("3", "4"), {"a": True, "b": "4"}),
        (
            OTHER_KEYS,
            {f"{JDBC}a": " 1", "b": "2"},
            with_last_row(value="3"),
            {f"{JDBC}a": " 1", "b": "3"},
        ),
    ],
)
def test_only_the_changed_row_is_normalized(field, opened, change, expected):
    assert compact(field.after_posting(opened, change)) == compact(expected)


def odd_text(chance, text):
    return chance.choice(["", "", " ", "\xa0", "ａ"]) + text + chance.choice(["", "", " ", "\0"])


def odd_account(chance, number):
    user = chance.choice([number, odd_text(chance, f"u{number}")])
    members = list(account(user, chance.choice([True, "true", False, "false"])).items())
    chance.shuffle(members)
    return dict(members)


def odd_host(chance, number):
    return odd_text(chance, f"192.0.2.{number}") + ":" + odd_text(chance, "1521")


def odd_key_columns(chance, number):
    table = odd_text(chance, chance.choice(["s.", "s . ", "(.*).", ""]) + f"t{number}")
    return table + ":" + chance.choice(["k", "id", "a, b", "a，b", "a,,b", " id "])


def odd_member(chance, number):
    value = chance.choice([1, 1.5, True, None, "1", "", [1], {"$secret": "A"}, " a ", "a\0"])
    return odd_text(chance, chance.choice(["n", "a/b", JDBC]) + str(number)), value


NEW_ACCOUNT = account("new", "true")
NEW_HOST = {"host": "192.0.2.99", "port": "1"}
NEW_KEY = {"schema": "s", "table": "new", "columns": "id"}
NEW_MEMBER = {"name": "new", "value": "1"}


@pytest.mark.parametrize(
    ("field", "odd_item", "join", "typed_row", "new_item"),
    [
        (ACCOUNTS, odd_account, list, NEW_ACCOUNT, account("new")),
        (HOSTS, odd_host, ",".join, NEW_HOST, "192.0.2.99:1"),
        (KEYS, odd_key_columns, ";".join, NEW_KEY, "s.new:id"),
        (MAP, odd_member, dict, NEW_MEMBER, ("new", "1")),
        (OTHER_KEYS, odd_member, dict, NEW_MEMBER, ("new", "1")),
    ],
    ids=["accounts", "hosts", "key columns", "map", "other keys"],
)
@pytest.mark.parametrize("action", ["edit", "add", "remove"])
def test_any_change_to_one_row_keeps_the_others(field, odd_item, join, typed_row, new_item, action):
    chance = random.Random(0)
    for _ in range(25):
        items = [odd_item(chance, number) for number in range(chance.randint(2, 5))]
        at = len(items) if action == "add" else chance.randrange(len(items))

        def changed(rows, new=typed_row, at=at):
            if action == "remove":
                return [*rows[:at], *rows[at + 1 :]]
            return [*rows[:at], new, *rows[at + 1 :]]

        value = field.after_posting(join(items), changed)
        expected = join(changed(items, new_item))
        if field is OTHER_KEYS and action == "edit":
            expected["new"] = expected.pop("new")  # a renamed key is a new one, so it goes last
        assert compact(value) == compact(expected)
