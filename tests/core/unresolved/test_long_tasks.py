"""Each given value rewrites the documents that it stands in, so a request takes only so many."""

from tests.core.unresolved.tasks import task_of
from wizard.builder.unresolved_values import with_given_values
from wizard.core.stand_ins import stand_in
from wizard.core.task_resolving import unresolved_names

MYSQL = "sync mysql mysql"
GIVEN = {f"v{number}": "copy" for number in range(5)}


def task_with(length):
    databases = {name: {"name": stand_in(name), "all": True} for name in GIVEN}
    return task_of(MYSQL, db_list=databases | {"long": {"name": "a" * length}})


def test_a_short_task_takes_all_its_values_at_once():
    task, refused = with_given_values(task_with(100), GIVEN)
    assert (unresolved_names(task), refused) == ([], {})


def test_a_long_task_takes_the_rest_of_its_values_the_next_time():
    task, refused = with_given_values(task_with(1_000_000), GIVEN)
    assert list(refused) == ["v3", "v4"]
    assert "give fewer" in str(refused["v3"].problem)
    task, refused = with_given_values(task, GIVEN)
    assert (unresolved_names(task), refused) == ([], {})


def test_the_first_value_is_taken_however_long_the_task_is():
    _, refused = with_given_values(task_with(4_000_000), GIVEN)
    assert list(refused) == ["v1", "v2", "v3", "v4"]
