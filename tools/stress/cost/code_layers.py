"""Code that its parser reads with ease, and that is costly for what comes after the parser."""

import json
from collections.abc import Callable
from textwrap import indent

from tools.stress.cost import code_hcl
from tools.stress.cost.documents import SYNC, table_list
from wizard.core.catalog.model import Json
from wizard.core.jsontext import compact
from wizard.core.limits import KIB, MAX_FILE_BYTES, MAX_TASKS_IN_FILE, MIB
from wizard.core.list_building import ListEdits
from wizard.operations.build import BuildRequest, build
from wizard.operations.usage import format_named

ROOM = MAX_FILE_BYTES - 2000
JOB = "alicloud_dts_synchronization_job"
ROUTE = """source_endpoint_engine_name = "MySQL"
source_endpoint_instance_type = "RDS"
destination_endpoint_engine_name = "MySQL"
destination_endpoint_instance_type = "RDS"
"""
CALL = (
    "aliyun dts ConfigureDtsJob --JobType SYNC"
    " --SourceEndpointEngineName MYSQL --DestinationEndpointEngineName MYSQL"
)
SDK = "import json, os\nfrom alibabacloud_dts20200101 import models\n"
# A change that both removes and adds is two calls.
SWAP = ListEdits(include=["shop.added"], exclude=["shop.t00001"])
ROS_JOB = "ALIYUN::DTS::SynchronizationJob2"


def _numbered(unit: str, count: int) -> str:
    return "".join(unit.replace("@", str(number)) for number in range(count))


def _filled(unit: str) -> str:
    return unit * (ROOM // len(unit.encode()))


def _resources(arguments: str, count: int = 1, above: str = "") -> str:
    """In `arguments` and `above`, @ stands for the number of the resource."""
    return _numbered(f'{above}resource "{JOB}" "job@" {{\n{ROUTE}{arguments}\n}}\n', count)


def _all_resources(arguments: str, above: str = "") -> str:
    return _resources(arguments, MAX_TASKS_IN_FILE, above)


def _shared(argument: str, value: str) -> str:
    return f"locals {{\nshared = {value}\n}}\n" + _all_resources(f"{argument} = local.shared")


def _commands(options: str, before: str = "") -> str:
    return before + _numbered(f"{CALL} --DtsJobName job@ {options}\n", MAX_TASKS_IN_FILE)


def _heredoc(text: str) -> str:
    return f"<<E\n{text}\nE"


def _tables(count: int, **entry: Json) -> str:
    """In the texts of `entry`, @ stands for the number of the table."""
    table = '"t@":' + compact({"name": "t@", "all": True} | entry) + ","
    tables = _numbered(table, count).removesuffix(",")
    return '{"shop":{"name":"shop","all":false,"Table":{' + tables + "}}}"


def _with_slip(tables: str) -> str:
    """A repeated key is the slip whose place takes longest to find."""
    return tables.removesuffix("}}}") + ',"t0":{}}}}'


def _object(member: str, count: int) -> str:
    return "{" + _numbered(f"{member},", count).removesuffix(",") + "}"


def _workspace(terraform: str) -> str:
    start = "Transform: Aliyun::Terraform-v1.5\nWorkspace:\n  main.tf: |\n"
    return start + indent(terraform, "    ")


def _template(size: int) -> str:
    """Return a template of `size` bytes, nearly all of which are a list of tables."""
    properties = {"DtsJobName": "copy", "DbList": table_list(size - 200)}
    return compact({"Resources": {"Job": {"Type": ROS_JOB, "Properties": properties}}})


def _exported(kind: str, *, change: bool = False) -> str:
    """Return the wizard's own export of the longest list. A change has two such lists."""
    request = BuildRequest(
        format=format_named("db-list"),
        facts=SYNC,
        source=compact(table_list(MIB - KIB)),
        objects=SWAP if change else ListEdits(),
        change=change,
        export=kind,
    )
    output, findings = build(request)
    if output is None:
        raise RuntimeError(findings)
    return output.text


# People have these, so each must open.
REAL_FILES: dict[str, Callable[[], str]] = {
    "the longest export to Terraform": lambda: _exported("terraform"),
    "the longest export to a shell": lambda: _exported("aliyun"),
    "the longest export to Python": lambda: _exported("python"),
    "the longest change in a shell": lambda: _exported("aliyun", change=True),
    "the longest change in Python": lambda: _exported("python", change=True),
    "the longest list in a heredoc": lambda: _resources(
        f"db_list = {_heredoc(compact(table_list(MIB)))}"
    ),
    "10,000 tables in jsonencode": lambda: _resources(f"db_list = jsonencode({_tables(10_000)})"),
    "10,000 tables in a dict": lambda: (
        f"{SDK}tables = {json.loads(_tables(10_000))}\n"
        "models.ConfigureDtsJobRequest(db_list=json.dumps(tables))"
    ),
    "the longest template": lambda: _template(512 * KIB),
    "100 tasks with 100 tables each": lambda: _all_resources(
        f"db_list = jsonencode({_tables(100)})"
    ),
}

HOSTILE_FILES: dict[str, Callable[[], str]] = {
    "tasks with misspelt keys": lambda: _all_resources(
        "reserve = jsonencode(" + _object("maxRetryTim@ = 1", 90).replace(" =", "x@ =") + ")"
    ),
    "tasks with misspelt arguments": lambda: _all_resources(
        "".join(f"source_endpoint_instance_typ{n}_@ = 1\n" for n in range(90))
    ),
    "tasks with misspelt options": lambda: _commands(
        "".join(f" --SourceEndpointInstanceTyp{n}x@ 1" for n in range(90))
    ),
    "tasks with unresolved keys": lambda: _shared(
        "reserve", f"jsonencode({_object('t@ = var.t@', 90)})"
    ),
    "tasks with unresolved secrets": lambda: _shared(
        "reserve", f"jsonencode({_object('t@_password = var.t@', 90)})"
    ),
    "tasks with unresolved tables": lambda: _shared(
        "db_list", f"jsonencode({_tables(400, name='${var.t@}')})"
    ),
    "tasks with wrong tables": lambda: _shared(
        "db_list", f"jsonencode({_tables(300, all='yes', filtre='a')})"
    ),
    "tasks with wrong tables in a text": lambda: _shared(
        "db_list", _heredoc(_tables(300, all="yes", filtre="a"))
    ),
    "tasks with filters": lambda: _shared(
        "db_list", _heredoc(_tables(400, filter="a > @ and b in (1, 2) or c like 'x'"))
    ),
    "tasks with one long list": lambda: _shared("db_list", _heredoc(_tables(1050))),
    "tasks with one list that just fits": lambda: _shared("db_list", _heredoc(_tables(560))),
    "tasks with one encoded list": lambda: _shared("db_list", f"jsonencode({_tables(550)})"),
    "tasks with one dense text": lambda: _shared("db_list", _heredoc("[" + "[]," * 13_000 + "1]")),
    "tasks with one broken text": lambda: _shared(
        "reserve", _heredoc('{"a":[' + "1," * 20_000 + '1],"a":1}')
    ),
    "tasks with one text of stand-ins": lambda: _shared(
        "db_list", _heredoc(_tables(300, name="${var.t@}", filter="${var.t@}"))
    ),
    "tasks with one script": lambda: _shared(
        "reserve",
        'jsonencode({etlOperatorCtl = "Y", etlOperatorSetting = '
        + _heredoc(_numbered("e_set(`t@`, dt_now())", 1500).replace(")e", ")\ne"))
        + "\n})",
    ),
    "tasks with comments on the route": lambda: _all_resources(
        "", above=("# replication-wizard:" + " --sourc@ a" * 6 + " --dest mysq@\n") * 49
    ),
    "tasks with many facts in comments": lambda: _all_resources(
        "",
        above="".join(
            "# replication-wizard:" + "".join(f" --{line}x{n}" for n in range(55)) + "\n"
            for line in range(11)
        ),
    ),
    "tasks with routes of their own": lambda: "".join(
        f"# replication-wizard: --source {source} --dest {dest}\n"
        f"aliyun dts ConfigureDtsJob --JobType {job} --Reserve '{{}}' --DbList '{_tables(1)}'\n"
        for job in ("SYNC", "MIGRATION")
        for source in ("mysql", "postgresql", "oracle", "sqlserver", "mongodb", "redis", "tidb")
        for dest in ("mysql", "postgresql", "oracle", "kafka", "mongodb", "redis", "adb-mysql")
    ),
    "a stand-in for each table": lambda: _resources(
        f"db_list = {_heredoc(_tables(9000, name='${var.a}'))}"
    ),
    "two longest lists of wrong tables": lambda: (
        f"locals {{\nshared = {_heredoc(_tables(27_000, all='yes'))}\n}}\n"
        + _resources("db_list = local.shared", count=2)
    ),
    "a loose stand-in among the tables": lambda: _resources(
        "db_list = " + _heredoc(_with_slip(_tables(27_000)).replace('"t0"', '${var.a}"t0"', 1))
    ),
    "one stand-in among the tables": lambda: _resources(
        f"db_list = {_heredoc(_tables(27_000).replace('shop', '${var.a}'))}"
    ),
    "one stand-in among numbers": lambda: _resources(
        "db_list = " + _heredoc('["${var.a}",' + "1," * 1_900_000 + "1]")
    ),
    "a slip in the last table": lambda: _resources(
        f"db_list = {_heredoc(_with_slip(_tables(27_000)))}"
    ),
    "a slip in the last escaped table": lambda: _resources(
        f"db_list = {json.dumps(_with_slip(_tables(27_000)))}"
    ),
    "stand-ins that are written out": lambda: _resources(
        f"db_list = {_heredoc(_tables(22_000, name='<unresolved t@>'))}"
    ),
    "loops in a workspace": lambda: _workspace(code_hcl.FILES["loops of templates"]()),
    "tables in a workspace": lambda: _workspace(
        _resources(f"db_list = jsonencode({_tables(13_000, all='y')})")
    ),
    "a workspace of short lines": lambda: _workspace(
        _resources("db_list = [\n" + "a,\n" * 70_000 + "]")
    ),
    "a workspace beside a full template": lambda: (
        f"Metadata: [{'a,' * 45_000}]\n" + _workspace(code_hcl.FILES["loops of templates"]())
    ),
    "a fragment of each format": lambda: "".join(
        f"{name} = {_heredoc(_tables(17_000))}\n"
        for name in ("reserve", "db_list", "job_parameters", "data_check_configure", "parameters")
    ),
    "a fragment in each spelling": lambda: (
        f"A='{_tables(20_000)}'\n"
        + "".join(
            f'--{name} "$A" \\\n'
            for name in ("DbList", "db-list", "dblist", "DBLIST", "db_list", "Reserve", "Reserved")
        )
    ),
    "a fragment that is one value": lambda: f"jsonencode({_tables(24_000)})",
    "a fragment of unknown keys": lambda: f"jsonencode({_object('maxRetryTim@ = 1', 4900)})",
    "assignments of no language": lambda: _filled("a=b\n"),
    "options of no language": lambda: _filled("--a \n"),
    "variables of no language": lambda: _filled("A_LONG_VARIABLE_NAME=1\n"),
    "resources of no vendor": lambda: _filled("resource a\n"),
    "line ends of no language": lambda: "a" + _filled("\n"),
}
FILES = REAL_FILES | HOSTILE_FILES
