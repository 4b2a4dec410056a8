"""A quick sample of the files that `make stress ARGS=code-cost` measures, read as a server does."""

import gc

import pytest

from tools.stress.cost import code_terraform_json
from tools.stress.cost.code_layers import HOSTILE_FILES, REAL_FILES
from wizard.core.readers.opened import OpenError
from wizard.operations.opening import open_file, without_places
from wizard.sources.values import Map


@pytest.mark.parametrize("name", REAL_FILES)
def test_the_longest_real_files_open(name):
    tasks = open_file(REAL_FILES[name]())
    tables = [opened.task.documents["db-list"]["shop"]["Table"] for opened in tasks]
    assert sum(map(len, tables)) >= 10_000


@pytest.mark.parametrize(
    "name",
    [
        "tasks with one dense text",
        "tasks with one broken text",
        "one stand-in among numbers",
        "a fragment in each spelling",
    ],
)
def test_the_keys_in_texts_are_counted_before_they_are_parsed(name):
    with pytest.raises(OpenError) as raised:
        open_file(HOSTILE_FILES[name]())
    assert raised.value.finding.message == "This has more than 170,000 keys or list items."


@pytest.mark.parametrize(
    ("changes", "limit"),
    [
        ([{"change": {"after": {}}}] * 20_000, "20,000 resources"),
        ([{}] * 50_000, "50,000 keys or items"),
    ],
)
def test_a_plan_past_a_limit_is_told_which(changes, limit):
    with pytest.raises(OpenError) as raised:
        open_file(code_terraform_json.plan_with(*changes, code_terraform_json.change_of()))
    assert limit in raised.value.finding.message


def test_a_comment_with_hundreds_of_options_gets_few_warnings():
    first, *_ = open_file(HOSTILE_FILES["tasks with many facts in comments"]())
    assert [each.code for each in first.findings].count("route-ignored") == 20


def test_tasks_without_places_keep_no_parsed_code():
    def maps_in_memory():
        gc.collect()
        return sum(type(each) is Map for each in gc.get_objects())

    before = maps_in_memory()
    tasks = open_file(REAL_FILES["100 tasks with 100 tables each"]())
    assert maps_in_memory() > before + 10_000
    tasks = without_places(tasks)
    assert maps_in_memory() <= before
