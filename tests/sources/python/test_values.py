"""What expressions and straight code come to. Python itself gives the expected values."""

import json
from textwrap import dedent

import pytest

from tests.sources.python.helpers import REQUEST, all_sent, read, script, value_of_x

KNOWN = [
    "x = [12 * 3600, -1, 2**10, 7 // 2, 1 << 20, 1.5, 0x10, 1_000, None, (True,)]",
    r"""x = 'a\n\x41\101\u4e2d\N{BULLET}' r'\n' "b" '''c''' """,
    "x = {**{'a': 1, 'b': 1}, 'b': 2} | dict([('c', 3)], d=4)",
    "x = json.dumps({1: 'é', 'b': [None], 'a': {True: 2}})",
    "x = json.dumps({'b': 'é', 'a': 1}, indent=2, sort_keys=True, ensure_ascii=False)",
    "from json import dumps as d\nx = d([1, {'a': 2}], separators=(',', ':'))",
    'import json as j\nx = j.loads(\'{"a": [1, "\\\\u00e9", {"b": null}]}\')\n'
    "x['a'][2]['c'] = 1",
    "x = json.loads(json.dumps({'a': [1]}))\nx['a'].append(2)",
    "n = 7\nx = f'{{{n}}} {n:03d} {n!r} {\"a\" + str(n)} {n=} {n:{n}}'",
    "x = '%s-%03d-%%' % ('a', 7) + '%(k)s' % {'k': 1} + '%s' % 2",
    "x = '{{{}}} {} {name:>3}'.format('a', 1, name='n') + '{0}{0}'.format(2)",
    "x = textwrap.dedent('''\n    a\n      b\n  \n''').strip().replace('a', 'cc').upper()",
    "x = ','.join(t.lower() for t in 'A B'.split())",
    "x = {t: {'name': t} for t in ['a', 'b', 'c'] if t != 'b'}",
    "x = [f'{d}{i}' for d in sorted({'b': 1, 'a': 2}) for i in range(2)]",
    "x = [[i, k, v] for i, (k, v) in enumerate({'a': 1}.items(), 1)] + list(zip([1], [2]))",
    "c = {'a': [1, 2]}\nx = [c['a'][-1], c.get('b', 3), c.get('b'), int('4'), str(5), *c]",
    "x = {'a': 1, 'b': 2}\nx.update({'c': 3}, d=4)\ndel x['a']\nx.pop('b')\nx |= {'e': 5}",
    "x = {}\nx.setdefault('a', {})['b'] = 1\nx.setdefault('a', 2)",
    "x = {'a': 1}\nalias = x\nalias['a'] = 2",
    "a = {'in': {}}\nx = [a, a.copy(), copy.deepcopy(a)]\na['in']['k'] = 1\na['out'] = 2",
    "d = {'a': 1}\nx = json.dumps(d)\nd['a'] = 2",
    "x = {}\nfor t in ('a', 'b'):\n    x[t] = {'name': t}",
    "ssl = False\nx = {'a': '1' if ssl else '0', 'b': ssl or 2}\nif ssl:\n    x['c'] = 1",
    "def entry(name, all=True, **more):\n    return {'name': name, 'all': all, **more}\n"
    "x = [entry('a'), entry('b', all=False, k=1)]",
    "x = 1\ndef change():\n    global x\n    x = 2\nchange()",
    "class A:\n    MODE = '2'\nclass B(A):\n    def __init__(self, n):\n        self.n = n\n"
    "    def get(self):\n        return [self.MODE, self.n]\nx = B(1).get() + [A.MODE]",
    "x = {'a': 1}\nprint(x, len(x), f'{x}')",
    "try:\n    x = 1\nexcept OSError:\n    sys.exit(1)",
    "a, (b, c) = 1, [2, 3]\nx: list = [a, b]\nx += [c]",
]


@pytest.mark.parametrize("code", KNOWN)
def test_a_known_value_is_what_python_gives(code):
    variables = {}
    exec(script(code), variables)
    assert value_of_x(code) == json.loads(json.dumps(variables["x"]))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("x = f'a{name}b'", "a?b"),
        ("x = '%s:%d' % (host(), port)", "?:?"),
        ("x = {'a': 1, **more(), 'b': 2}", {"a": "?", "?": "?", "b": 2}),
        ("x = {**more(), 'b': 2}", {"?": "?", "b": 2}),
        ("x = {db: {'all': True}}", {"?": {"all": True}}),
        ("x = [1, *more()]", [1, "?"]),
        ("x = [n for n in (1, 2) if wanted(n)]", ["?"]),
        ("x = 1\nif c():\n    x = 2", "?"),
        ("x = {'a': 1}\nif c():\n    x['b'] = 2", {"a": 1, "b": "?"}),
        ("x = {'a': 1}\nif c():\n    del x['a']", {"a": "?"}),
        ("x = [1]\nif c():\n    x.append(2)", [1, "?", "?"]),
        ("x = {'a': 1}\nc() and x.update(a=2)", {"a": "?"}),
        ("x = {'a': 1}\nmatch c():\n    case 1:\n        x['a'] = 2", {"a": "?"}),
        ("x = {'a': 1}\nfor k in keys():\n    x[k] = 2", {"a": "?", "?": "?"}),
        ("x = 1\nfor n in (2, 3):\n    x = n\n    if c():\n        break", "?"),
        ("x = y = z = 1\nwhile c():\n    x = y\n    y = z\n    z = 2", "?"),
        ("x = 1\ntry:\n    x = 2\n    risky()\n    x = 1\nexcept OSError:\n    pass", "?"),
        ("x = {'a': {'b': 1}}\nfill(x['a'])", {"a": {"b": "?", "?": "?"}}),
        ("x = {'a': 1}\nfill([x])", {"a": "?", "?": "?"}),
        ("x = {'a': 1}\nother.held = x", {"a": "?", "?": "?"}),
        ("x = {'a': 1}\nadd = x.update\nadd(a=2)", {"a": "?", "?": "?"}),
        ("x = {'a': 1}\ny = x if c() else {}\ny['a'] = 2", {"a": "?", "?": "?"}),
        ("x = {'a': 1}\ny = {'k': x}[key()]\ny['a'] = 2", {"a": "?", "?": "?"}),
        ("x = {'a': 1}\ny = x\nif c():\n    y = lib.OTHER\ny['a'] = 2", {"a": "?", "?": "?"}),
        ("x = {}\ny = x if c() else {}\nx['a'] = 1\ny['a'] = 2", {"?": "?", "a": "?"}),
        ("x = {}\nfill(x)\nx['a'] = 1", {"?": "?", "a": 1}),
        ("x = {}\ntry:\n x['a'] = 1\n risky()\n del x['a']\nexcept A:\n pass", {"a": "?"}),
        ("x = 1\ndef later():\n    global x\n    x = 2\nregister(later)", "?"),
        ("x = {'a': 1, 'b': 2}\nregister(lambda: x.update(a=2))", {"a": "?", "b": 2}),
        ("x = json.loads('{\"a\": {\"b\": 1}}')\ndef f():\n    x['a']['b'] = 2", {"a": {"b": "?"}}),
        ("x = {'a': 1}\ndef f(d):\n    if c():\n        return\n    d['a'] = 2\nf(x)", {"a": "?"}),
        ("def f():\n    if c():\n        return 1\n    return 2\nx = f()", "?"),
        ("@cached\ndef f():\n    return 1\nx = f()", "?"),
        ("def f():\n    return f()\nx = f()", "?"),
        ("x = 1\nglobals().update(settings())", "?"),
        ("@dataclass\nclass A:\n    n: int = 1\nx = A(**options()).n", "?"),
        ("x = json.loads(json.dumps({**more()})).get('a', 1)", "?"),
        ("x = {}\nx['self'] = x", {"self": "?"}),
        ("os.environ['A'] = 'b'\nx = os.getenv('A', 'c')", "?"),
        ("x = open('reserve.json').read()", "?"),
        ("x = [1 / 0, 1e999, 9**9**9, b'a', {1}, '{'.format()]", ["?"] * 6),
    ],
)
def test_what_may_differ_at_run_time_is_unresolved(code, expected):
    assert value_of_x(code) == expected


def test_a_loop_is_not_judged_by_its_first_round():
    code = """
        mode = "9"
        first = True
        while more():
            if not first:
                client.configure_dts_job(REQUEST(reserve=mode))
            first = False
            mode = "0"
    """
    assert all_sent(code) == [{"reserve": "?"}]


def test_a_constant_of_a_class_counts_unless_something_can_replace_it():
    code = """
        class Job:
            KEPT = SET = OVERRIDDEN = "1"
            def change(self):
                self.SET = "2"
            def send(self):
                REQUEST(a=self.KEPT, b=self.SET, c=self.OVERRIDDEN)
        class Other(Job):
            OVERRIDDEN = "2"
    """
    assert all_sent(code) == [{"a": "1", "b": "?", "c": "?"}]


def unresolved(expression, before=""):
    (block,) = read(script(f"{before}\n{REQUEST}(x={expression})")).blocks
    return block.arguments.members["x"].value


@pytest.mark.parametrize(
    "expression",
    [
        'os.environ["PORT"]',
        'os.environ.get("PORT") or None',
        'os.getenv("PORT")',
        'os.getenv("PORT", "")',
        'int(os.environ["PORT"])',
        "f\"{os.environ['PORT']}\"",
    ],
)
def test_an_environment_variable_is_named(expression):
    value = unresolved(expression)
    assert (value.name, value.variable, value.is_secret) == ("$PORT", "PORT", False)


def test_a_default_is_the_value_unless_the_variable_is_a_secret():
    assert value_of_x("x = [os.getenv('A', '1'), os.environ.get('A') or 2]") == ["1", 2]
    assert unresolved("os.getenv('KEY', 'hunter2')", "SECRET_VARIABLES = ['KEY']").is_secret


@pytest.mark.parametrize(
    "expression", ["vault('hunter2')", "keys['hunter2']", "'hunter2'.encode()", "'hunter2'[n]"]
)
def test_no_name_quotes_a_literal(expression):
    assert "hunter2" not in unresolved(expression).name


def test_a_bomb_elsewhere_changes_nothing():
    code = "a = 'ab'\n" + "a = a + a\n" * 100 + "b = [1]\n" + "b = [b, b]\n" * 100
    found = read(script(code + dedent("REQUEST(reserve='{' + '}')")))
    assert found.findings == ()
    assert found.blocks[0].arguments.members["reserve"].value.text == "{}"
