"""A costly script is refused, and a large honest one is read."""

import pytest

from tests.sources.shell.helpers import CALL, options_in, read
from tools.stress.cost.code_shell import FILES
from wizard.core.readers.opened import OpenError


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("all '$('", "32 levels"),
        ("all '\\n'", "200,000 lines"),
        ("chain of calls", "64 levels"),
        ("doubling calls", "100,000 steps"),
        ("doubling an array", "100,000 steps"),
        ("doubling text", "100,000 steps"),
        ("doubling a large text", "4 MiB"),
    ],
)
def test_the_limit_is_named(name, limit):
    with pytest.raises(OpenError) as raised:
        read(FILES[name]())
    assert raised.value.finding.code == "too-large"
    assert limit in raised.value.finding.message


def test_a_bomb_that_no_task_needs_costs_nothing():
    script = "B=x\n" + "B=$B$B\n" * 100 + f'aliyun dts DescribeDtsJobs --B "$B"\n{CALL} --A 1'
    assert options_in(script) == {"A": "1"}


def test_a_value_may_be_built_in_many_steps():
    script = "A=\n" + 'A="$A,x"\n' * 500 + f'{CALL} --A "$A"'
    assert options_in(script) == {"A": ",x" * 500}


def test_a_function_may_be_called_often():
    script = 'log() { local text=$1; echo "$text"; }\n' + "log a\n" * 2000 + f"{CALL} --A 1"
    assert options_in(script) == {"A": "1"}


def test_a_full_list_may_have_every_quote_escaped():
    db_list = "{" + '"table":{"name":"table","all":true},' * 29_000 + "}"
    escaped = db_list.replace('"', '\\"')
    assert options_in(f'{CALL} --DbList "{escaped}"') == {"DbList": db_list}
