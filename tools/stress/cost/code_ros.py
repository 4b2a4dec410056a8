"""ROS templates that are as costly as 4 MiB can be."""

import json
from collections.abc import Callable

from wizard.core.limits import MAX_FILE_BYTES

ROOM = MAX_FILE_BYTES - 2000
KIND = "ALIYUN::DTS::SynchronizationJob2"
JOB = f"Resources:\n  Job:\n    Type: {KIND}\n    Properties:\n      DtsJobName: copy\n"


def _filled(unit: str) -> str:
    return unit * (ROOM // len(unit.encode()))


def _with(name: str, value: str, before: str = "") -> str:
    return f"{before}{JOB}      {name}: {value}\n"


def _reserve(value: str, before: str = "") -> str:
    return _with("Reserve", value, before)


def _chain(section: str, first: str, following: str, count: int) -> str:
    """Return a section whose entries each use the one before, which is PREVIOUS in `following`."""
    lines = [f"{section}:", f"  n0: {first}"]
    for number in range(1, count + 1):
        lines.append(f"  n{number}: " + following.replace("PREVIOUS", f"n{number - 1}"))
    return "\n".join(lines) + "\n"


def _through_locals(first: str, following: str, count: int) -> str:
    section = _chain("Locals", f"{{Value: {first}}}", f"{{Value: {following}}}", count)
    return _reserve(f"!Ref n{count}", section)


def _aliases(following: str, count: int) -> str:
    lines = ["n0: &n0 {a: 1}"]
    for number in range(1, count + 1):
        value = following.replace("PREVIOUS", f"*n{number - 1}").replace("NUMBER", str(number))
        lines.append(f"n{number}: &n{number} {value}")
    return _reserve(f"*n{count}", "\n".join(lines) + "\n")


def _tables(count: int) -> dict[str, object]:
    tables = {f"t{number}": {"name": f"t{number}", "all": True} for number in range(count)}
    return {"shop": {"name": "shop", "all": False, "Table": tables}}


def _json(properties: dict[str, object]) -> str:
    return json.dumps({"Resources": {"Job": {"Type": KIND, "Properties": properties}}})


def _many_jobs(count: int, properties: str, before: str = "") -> str:
    jobs = [f"  j{number}: {{Type: {KIND}, Properties: {properties}}}" for number in range(count)]
    return f"{before}Resources:\n" + "\n".join(jobs)


def _keys(count: int, value: str = "x") -> str:
    return "{" + ", ".join(f"k{number}: {value}" for number in range(count)) + "}"


def _workspace(terraform: str) -> str:
    resource = 'resource "alicloud_dts_synchronization_job" "a" {}'
    return f"Transform: Aliyun::Terraform-v1.5\nWorkspace:\n  a.tf: |\n    {resource}\n{terraform}"


FILES: dict[str, Callable[[], str]] = {
    "alias bomb": lambda: _aliases("[PREVIOUS, PREVIOUS, PREVIOUS]", 30),
    "merge bomb": lambda: _aliases("{<<: [PREVIOUS, PREVIOUS], kNUMBER: 1}", 20_000),
    "nesting through aliases": lambda: _aliases("[PREVIOUS]", 20_000),
    "cyclic alias": lambda: _reserve("&a {b: *a}"),
    "open brackets": lambda: _reserve(_filled("[")),
    "nested lists": lambda: _reserve("\n        " + _filled("- ")),
    "one long list": lambda: _reserve(f"[{_filled('a,')}]"),
    "empty maps": lambda: _reserve(f"[{_filled('{},')}]"),
    "most keys": lambda: _reserve(_keys(49_000)),
    "most numbers": lambda: _reserve(_keys(49_000, "07")),
    "most functions": lambda: _reserve(_keys(24_000, "!Ref a")),
    "one key again and again": lambda: _reserve("{" + _filled("a: 1,") + "}"),
    "many documents": lambda: JOB + _filled("---\n"),
    "empty lines": lambda: JOB + _filled("\n") + "]",
    "comments": lambda: _filled("#\n") + JOB,
    "tag directives": lambda: _filled("%TAG !a! b\n") + "---\n" + JOB,
    "unclosed quote": lambda: _reserve('"' + _filled("a\n")),
    "digits": lambda: _reserve(_filled("1:")[:-1]),
    "slip after many lines": lambda: _reserve('"{' + _filled("\\t\n") + '!"'),
    "slip after many escapes": lambda: _reserve('"{' + _filled("\\t") + '!"'),
    "emoji": lambda: _reserve(_filled("😀")),
    "doubling text": lambda: _through_locals("ab", "!Sub '${PREVIOUS}${PREVIOUS}'", 30),
    "doubling maps": lambda: _through_locals("1", "{a: !Ref PREVIOUS, b: !Ref PREVIOUS}", 25),
    "doubling escapes": lambda: _through_locals("'\"'", "!Join ['', [!Str [!Ref PREVIOUS]]]", 10),
    "nested Str": lambda: _reserve("!Str [" * 30 + "'\"'" + "]" * 30),
    "chain of locals": lambda: _through_locals("x", "!Sub 'a${PREVIOUS}'", 10_000),
    "chain of conditions": lambda: _reserve(
        "!If [n9000, a, b]", _chain("Conditions", "true", "!And [PREVIOUS, PREVIOUS]", 9000)
    ),
    "many variables": lambda: _reserve(f"!Sub '{_filled('${a}')}'"),
    "open variables": lambda: _reserve(f"!Sub '{_filled('${')}'"),
    "many placeholders": lambda: _reserve(f"'{_filled('{{a}}')}'"),
    "many commas": lambda: _reserve(f"!Split [',', '{_filled(',')}']"),
    "many replacements": lambda: _reserve(f"!Replace [{_keys(20_000)}, {'k' * 1_000_000}]"),
    "long delimiter": lambda: _reserve(f"!Join [{'x' * 1_000_000}, [{'a,' * 49_000}]]"),
    "long text compared": lambda: _reserve(f"!Contains [[{'a,' * 49_000}], {'x' * 2_000_000}]"),
    "keys in JSON text": lambda: _reserve(
        f'!GetJsonValue [a, !Sub \'{{"${{b}}": 1, "a": {json.dumps(_tables(18_000))}}}\']'
    ),
    "brackets in JSON text": lambda: _reserve(f"!Select [0, '[{_filled('[],')}0]']"),
    "many jobs": lambda: _many_jobs(14_000, "{}"),
    "many jobs with one text": lambda: _many_jobs(100, "{Reserve: *a}", f"a: &a {'x' * 10**6}\n"),
    "many types": lambda: _filled(f"- Type: {KIND}\n"),
    "many commands": lambda: _filled("aliyun dts ConfigureDtsJob ") + JOB,
    "large workspace": lambda: _workspace("    locals { a = 1 }\n" * 24_000),
    "largest map of tables": lambda: _with("DbList", json.dumps(_tables(16_000))),
    "largest text of tables": lambda: _with("DbList", json.dumps(json.dumps(_tables(22_000)))),
    "JSON with most tables": lambda: _json({"DbList": _tables(16_000)}),
    "JSON with many items": lambda: _json({"Reserve": [[]] * 900_000}),
    "JSON with open brackets": lambda: f'{{"Type": "{KIND}", "Properties": {_filled("[")}',
}
