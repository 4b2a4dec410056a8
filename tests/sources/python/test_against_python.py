"""Made-up programs are really run with the SDK's models, and must send what the wizard reads."""

import itertools
import json
import random

import pytest

from tests.sources.python.helpers import IMPORTS, REQUEST, plain, read
from wizard.core.stand_ins import STAND_IN, START, is_stand_in

DICTS = ("a", "b", "c")
KEYS = ("'k'", "'l'", "'中'")
SETUP = """
a = {'k': 1}
b = {'l': 'x', 'in': {'k': 2}}
c = json.loads('{"k": [1], "in": {}}')
s = 'text'
n = 3
def put(target, value):
    target['l'] = value
def put_or_not(target):
    if coin():
        return
    target['k'] = 'put'
"""


class Programs:
    def __init__(self, seed, *, is_straight):
        self.pick = random.Random(seed).choice
        self.is_straight = is_straight

    def value(self):
        word = self.pick(["'é\\n'", "r'\\d'", "'\"'", "s", "str(n)"])
        return self.pick(
            [
                *(word, "n", "n * 60 - 1", "None", "True", f"[{word}, n]", f"{word} + '-'"),
                *("f'{n}:{{{n + 1:02d}}}'", f"'%s/%d' % ({word}, n)", f"'<{{}}>'.format({word})"),
                *("'yes' if n > 3 else 'no'", "json.dumps({n: s})", "[t * 2 for t in range(2)]"),
            ]
        )

    def simple(self):
        one, other, key, value = self.pick(DICTS), self.pick(DICTS), self.pick(KEYS), self.value()
        statements = [
            *(f"{one}[{key}] = {value}", f"{one} = {other}", f"{one} = {{**{other}, {key}: n}}"),
            *(f"{one}.update({other})", f"{one}.pop({key}, None)", f"{one} = {other}.copy()"),
            *(f"{one}.setdefault({key}, {value})", f"{one} = copy.deepcopy({other})"),
            *(f"{one}.setdefault('in', {{}})[{key}] = {value}", f"put({one}, {value})"),
            *(f"{one} = {one} | {other}", "n += 1", "s = s + str(n)", f"{one}[s] = n"),
        ]
        if not self.is_straight:
            statements += [f"meddle({one})", f"put_or_not({one})", "s = outside()"]
            statements += [f"{one} = {other} if coin() else {one}", f"{one}.update(extra())"]
        return [self.pick(statements)]

    def statement(self, depth):
        heads = ["for i in (1, 2):", "if n > 3:"]
        if not self.is_straight:
            heads += ["if coin():", "while coin():", "for i in rounds():", "try:"]
        if depth == 0 or self.pick([True, True, False]):
            return self.simple()
        head = self.pick(heads)
        lines = [head, *self.body(depth - 1)]
        if head == "try:":
            lines += ["    fail()", *self.body(0), "except OSError:", *self.body(0)]
        elif head.startswith(("for", "while")) and not self.is_straight:
            jump = self.pick(["break", "continue", "pass"])
            lines += ["    if coin():", f"        {jump}", *self.body(0)]
        elif head.startswith("if") and self.pick([True, False]):
            lines += ["else:", *self.body(depth - 1)]
        return lines

    def body(self, depth):
        return [f"    {line}" for _ in range(2) for line in self.statement(depth)]

    def program(self):
        lines = [line for _ in range(6) for line in self.statement(depth=2)]
        lines.append(f"request = {REQUEST}(reserve=json.dumps([a, b, c, s, n]))")
        return IMPORTS + SETUP + "\n".join(lines)


def really_sent(program, seed):
    pick = random.Random(seed).choice
    tosses = itertools.count()

    def coin():
        return next(tosses) < 20 and pick([True, False])

    def fail():
        if coin():
            raise OSError

    def meddle(target):
        target.get("in", {})["k"] = "meddled"
        target.update(k="meddled", new=1)

    variables = {
        "coin": coin,
        "fail": fail,
        "meddle": meddle,
        "outside": lambda: pick(["k", "other"]),
        "extra": lambda: {"l": "extra"},
        "rounds": lambda: range(pick([0, 1, 3])),
    }
    exec(program, variables)
    return variables["request"].to_map()["Reserve"]


def fits(read_value, real):
    """Return whether all that was read as known is true of the real value."""
    if is_stand_in(read_value):
        return True
    if isinstance(read_value, dict):
        known = {key: value for key, value in read_value.items() if START not in key}
        is_open = len(known) < len(read_value)
        return (is_open or real.keys() <= known.keys()) and all(
            fits(value, real[key]) if key in real else is_stand_in(value)
            for key, value in known.items()
        )
    if isinstance(read_value, list):
        return all(map(fits, read_value, real))
    if isinstance(read_value, str) and START in read_value:
        return real.startswith(STAND_IN.split(read_value)[0]) or read_value.startswith("{")
    return read_value == real


def read_reserve(program):
    (block,) = read(program).blocks
    return plain(block)["reserve"]


@pytest.mark.parametrize("seed", range(4))
def test_a_program_without_outside_values_sends_exactly_what_is_read(seed):
    programs = Programs(seed, is_straight=True)
    for _ in range(50):
        program = programs.program()
        assert json.loads(read_reserve(program)) == json.loads(really_sent(program, 0)), program


@pytest.mark.parametrize("seed", range(4))
def test_no_run_contradicts_what_is_read_as_known(seed):
    programs = Programs(seed, is_straight=False)
    for _ in range(50):
        program = programs.program()
        value = json.loads(read_reserve(program))
        for run in range(6):
            assert fits(value, json.loads(really_sent(program, run))), program
