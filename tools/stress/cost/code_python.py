"""Python files that are made to cost as much as possible."""

from collections.abc import Callable

from wizard.core.limits import MAX_FILE_BYTES

ROOM = MAX_FILE_BYTES - 1000
START = "import json, textwrap\nfrom alibabacloud_dts20200101 import models\n"


def script(before: str = "", reserve: str = "x") -> str:
    return f"{START}{before}\nrequest = models.ConfigureDtsJobRequest(reserve={reserve})\n"


def filled(unit: str) -> str:
    return unit * (ROOM // len(unit.encode()))


def nested(opening: str, depth: int, body: str) -> str:
    lines = [" " * level + opening for level in range(depth)]
    return "\n".join([*lines, *(" " * depth + line for line in body.splitlines())])


def tables(count: int) -> str:
    entries = "".join(f'"t{n}": {{"name": "t{n}", "all": True}},\n' for n in range(count))
    return f'{{"shop": {{"name": "shop", "all": False, "Table": {{{entries}}}}}}}'


def calls_that_double() -> str:
    functions = [f"def f{n}(d):\n" + f"    f{n + 1}(d)\n" * 20 for n in range(50)]
    return script("".join(functions) + "x = {}\nf0(x)", "json.dumps(x)")


FILES: dict[str, Callable[[], str]] = {
    "4 MiB of names": lambda: script(filled("a\n")),
    "4 MiB of items": lambda: script(f"x = [{filled('1,')}]"),
    "4 MiB of empty lists": lambda: script(f"x = [{filled('[],')}]"),
    "4 MiB of brackets": lambda: script(filled("[")),
    "4 MiB of braces": lambda: script(filled("{")),
    "4 MiB of quotes": lambda: script(filled('"')),
    "4 MiB of line ends": lambda: script(filled("\n")),
    "4 MiB of lone CRs": lambda: script(filled("\r")),
    "4 MiB of comments": lambda: script(filled("#" * 19 + "\n")),
    "4 MiB of backslashes": lambda: script(filled("\\")),
    "4 MiB of continued lines": lambda: script("x = " + filled(" " * 18 + "\\\n") + "1"),
    "4 MiB of one name": lambda: script(filled("中")),
    "4 MiB of one number": lambda: script(f"x = 0x{filled('f')}"),
    "4 MiB of digits": lambda: script(f"x = {filled('9')}"),
    "4 MiB of escapes": lambda: script("x = '{" + filled("\\n") + "?'"),
    "4 MiB of unknown escapes": lambda: script("x = '{" + filled("\\d") + "'"),
    "4 MiB of fields": lambda: script(f"x = f'{filled('{a}')}'"),
    "4 MiB of doubled braces": lambda: script(f"x = f'{filled('{{')}'"),
    "4 MiB of open fields": lambda: script(f"x = f'{filled('{ ')}'"),
    "4 MiB of the action": lambda: script(f"x = '{filled('dts ConfigureDtsJob ')}'"),
    "4 MiB with an emoji and a slip": lambda: script(f"x = '😀{filled('a')}' 1\ntype A = int"),
    "the most with an emoji and a slip": lambda: script(f"x = '😀{'a' * 2_880_000}' 1"),
    "the most with an emoji, in a fragment": lambda: f"reserve = '😀{'a' * 2_880_000}' 1",
    "an unclosed string": lambda: script(f'x = """{filled("a" * 30 + chr(10))}'),
    "a long string in nested lists": lambda: script(f"x = {'[' * 150}'{filled('a')}' y"),
    "fields in a long string": lambda: script(f"x = f'{'{a}' * 100}{'a' * (ROOM - 400)}'"),
    "many fields": lambda: script(f"x = f'{'{a}' * 9000}'"),
    "the most names": lambda: script("a\n" * 24_900),
    "the most names, and a slip": lambda: script("a;" * 24_900 + "\ntype A = int\n1 1"),
    "the most names, in a fragment": lambda: "reserve = '{}'\n" + "a=b\n" * 12_000 + "1 1",
    "the most items": lambda: script(f"x = [{'a,' * 24_900}]", "json.dumps(x)"),
    "the most strings": lambda: script("x = ('{' " + "'\\n' " * 49_000 + ")"),
    "a long sum": lambda: script("x = 'a'" + " + 'a'" * 2500),
    "a longer sum": lambda: script("x = 1" + " + 1" * 20_000),
    "a chain of attributes": lambda: script("x = a" + ".a" * 2500),
    "a chain of signs": lambda: script("x = " + "-" * 20_000 + "1"),
    "a chain of branches": lambda: script("if a: x = 1\n" + "elif a: x = 2\n" * 900),
    "nested loops": lambda: script(nested("while a:", 90, "x = [1]\n" * 3000)),
    "nested known loops": lambda: script(nested("for a in range(5000):", 20, "x = a")),
    "nested handlers": lambda: script(
        "x = {}\ntry:\n" + "".join(f" x[{n}] = 1\n" for n in range(3000)) + "except A: 1\n" * 3000
    ),
    "nested comprehensions": lambda: script(f"x = [1 {'for a in range(5000) ' * 50}]"),
    "a text that doubles": lambda: script("x = 'ab'\n" + "x = x + x\n" * 5000),
    "a text that is copied": lambda: script(
        f"a = '😀{'a' * 10**6}'\n" + "x = {a + 'b': 1}\n" * 3000
    ),
    "a text that is compared": lambda: script(
        f"a = '{'a' * 10**6}'\nb = '{'a' * 10**6}'\nx = [a == b for _ in range(5000)]"
    ),
    "a text that is converted": lambda: script(
        f"a = '{' ' * 10**6}'\nx = [(float(a), a.format(), a % ()) for _ in range(5000)]"
    ),
    "a text that is rewritten": lambda: script("x = ' a'\n" + "x = x.replace('a', 'aa')\n" * 4000),
    "a text that is dedented": lambda: script(
        "x = '''" + (" " * 200 + "a\n") * 19_000 + "'''\n" + "textwrap.dedent(x)\n" * 1000
    ),
    "a list that doubles": lambda: script("x = [1]\n" + "x = x + x\n" * 5000, "json.dumps(x)"),
    "a billion laughs": lambda: script("x = [1]\n" + "x = [x, x, x]\n" * 30, "json.dumps(x)"),
    "laughs in a text": lambda: script(
        "x = [1]\n" + "x = [x, x, x]\n" * 30 + "y = json.dumps(x) + ''\n" * 1000
    ),
    "JSON in JSON": lambda: script("x = '\"'\n" + "x = json.dumps(x)\n" * 3000),
    "JSON in JSON, not so deep": lambda: script("x = '\"'\n" + "x = json.dumps(x)\n" * 30),
    "JSON that is loaded often": lambda: script(
        f"a = '[{'[],' * 60_000}1]'\n" + "x = json.loads(a)\n" * 1000
    ),
    "JSON that is looked into often": lambda: script(
        'a = \'{"a": [' + "[]," * 55_000 + "1]}'\n" + "x = json.loads(a)['a']\n" * 1000
    ),
    "a number that squares": lambda: script("x = 9\n" + "x = x ** x\n" * 5000),
    "calls that multiply": calls_that_double,
    "many functions": lambda: script("def f(): x.append(1)\n" * 4000 + "x = []"),
    "many requests": lambda: script("models.ConfigureDtsJobRequest(reserve='{}')\n" * 5000),
    "a request that is sent often": lambda: script(
        "for n in range(5000):\n"
        "    client.configure_dts_job(models.ConfigureDtsJobRequest(dts_job_name=str(n)))"
    ),
    "many wrong keywords": lambda: script(
        "", "'{}', " + "".join(f"source_endpoint_{n}=1, " for n in range(10_000))
    ),
    "the longest list of tables": lambda: script(
        "", f"'{{}}', db_list=json.dumps({tables(14_900)})"
    ),
    "that list, given away": lambda: script(f"x = {tables(14_900)}\nf(x)", "json.dumps(x)"),
}
