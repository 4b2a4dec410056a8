"""Hostile files are refused or read, and never crash. `make stress` measures what they cost."""

import pytest

from tests.sources.python.helpers import plain, read
from tools.stress.cost.code_python import FILES, script, tables
from wizard.core.readers.opened import OpenError


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("4 MiB of items", "50,000 names"),
        ("4 MiB of fields", "50,000 names"),
        ("4 MiB of lone CRs", "250,000 lines"),
        ("4 MiB with an emoji and a slip", "emoji in it may have at most 2.75 MiB"),
        ("a longer sum", "nested too deeply"),
        ("a chain of signs", "nested too deeply"),
        ("a chain of attributes", "nested too deeply"),
        ("nested loops", "steps"),
    ],
)
def test_a_refusal_names_its_limit(name, words):
    with pytest.raises(OpenError) as raised:
        read(FILES[name]())
    assert raised.value.finding.code == "too-large"
    assert words in raised.value.finding.message


def test_calls_that_multiply_are_given_up_with_a_warning():
    blocks, (warning,) = read(FILES["calls that multiply"]())
    assert (len(blocks), warning.severity, warning.code) == (1, "warning", "too-large")


def test_the_longest_list_of_tables_is_read_from_the_disk(tmp_path):
    (block,) = read(script(reserve=tables(27_000)), tmp_path).blocks
    assert len(plain(block)["reserve"]["shop"]["Table"]) == 27_000
