import json
import subprocess
import sys

import pytest

MYSQL = "--job migration --source mysql --dest mysql"


def test_build_prints_the_document_alone(run):
    done = run(f"build reserve {MYSQL} --set targettablemode=2 --set maxRetryTime=7,200")
    assert done.exit_code == 0
    expected = {"targetTableMode": "2", "maxRetryTime": "7200", "triggerMode": "manual"}
    assert json.loads(done.stdout) == expected
    assert done.stderr.startswith("warning: targetTableMode: ")


def test_string_is_the_compact_document_as_a_json_string(run):
    done = run(f"build parameters {MYSQL} --set 04/sink.task.number=8 --as string")
    assert json.loads(done.stdout) == '[{"module":"04","name":"sink.task.number","value":8}]'


def test_rows_are_set_as_json_and_written_as_a_string(run):
    rows = '--set=privilegeDbList=[{"user": "app"}]'
    done = run(f"build reserve {MYSQL} --set privilegeMigration=true", rows)
    expected = '[{"user":"app","host":"%","oldHost":"%","is_migrate":true}]'
    assert json.loads(done.stdout)["privilegeDbList"] == expected


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"reserve {MYSQL} --set maxRetryTime=60", "Enter 600 to 86400 seconds; 60 is too short."),
        ("reserve --job sync --source oracle --dest adb-pg", "srcOracleType: Required"),
        (f"parameters {MYSQL}", "nothing to export"),
    ],
)
def test_an_error_prints_no_document(run, line, said):
    done = run(f"build {line}")
    assert (done.exit_code, done.stdout) == (1, "")
    assert said in done.stderr


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("reserv", "is not one of"),
        ("reserve --job sync --source mysql", "--dest"),
        ("reserve --job sync --source mysq --dest mysql", "Did you mean mysql?"),
        ("reserve --job tracking --source mysql --dest mysql", "does not take --dest"),
        (f"reserve {MYSQL} --two-way", "does not take --two-way"),
        (f"reserve {MYSQL} --phases ''", "at least one"),
        (f"reserve {MYSQL} --set hunter2", "KEY=VALUE"),
        (f"parameters {MYSQL} --set sink.task.number=4", "03/sink.task.number"),
        (f"reserve {MYSQL} --as xml", "--as takes"),
    ],
)
def test_wrong_usage_exits_with_2(run, line, said):
    done = run(f"build {line}")
    assert (done.exit_code, done.stdout) == (2, "")
    assert said in done.stderr
    assert "hunter2" not in done.stderr


def test_a_secret_reference_is_filled_from_the_environment(run):
    line = (
        "build reserve --job sync --source mongodb --dest mongodb --set srcEngineArchType=2 "
        "--set destEngineArchType=2 --set sourceShardEndpointUsername=u "
        """--set 'sourceShardEndpointPassword={"$secret": "SHARD"}'"""
    )
    assert run(line).exit_code == 1
    done = run(line, env={"SHARD": "pw"})
    assert json.loads(done.stdout)["sourceShardEndpointPassword"] == "pw"


def test_fields_follow_the_values_that_are_set(run):
    line = "fields reserve --job sync --source mongodb --dest mongodb --json"
    assert "sourceShardEndpointPassword" not in run(line).stdout
    listed = {f["key"]: f for f in json.loads(run(f"{line} --set srcEngineArchType=2").stdout)}
    password, kind = listed["sourceShardEndpointPassword"], listed["srcEngineArchType"]
    assert (password["required"], password["secret"]) == (True, True)
    assert (kind["type"], kind["choices"], kind["secret"]) == ("choice", ["0", "1", "2"], False)


def test_fields_as_text(run):
    lines = run("fields reserve --job tracking --source oracle").stdout.splitlines()
    assert lines[0].split()[:2] == ["vpcId", "required"]


def test_only_serve_and_manage_import_django():
    code = (
        "import sys, wizard.cli.main; sys.exit(bool({'django', 'jsonschema'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_version_and_shell_completion(run):
    assert run("--version").stdout.startswith("replication-wizard, version ")
    assert "_REPLICATION_WIZARD_COMPLETE" in run("completion zsh").stdout


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("reserve --source polardb-x", "polardb-x1 polardb-x2"),
        ("datafusion --source m", "mysql"),
        ("huawei-kafka --as t", "text"),
    ],
)
def test_completion_offers_what_the_format_takes(run, words, offered):
    typed = {"COMP_WORDS": f"replication-wizard build {words}", "COMP_CWORD": "4"}
    env = typed | {"_REPLICATION_WIZARD_COMPLETE": "bash_complete"}
    done = run("", env=env, prog_name="replication-wizard")
    assert done.stdout.replace("plain,", "").split() == offered.split()


def test_a_route_option_needs_its_value(run):
    done = run("build reserve --job sync --source mysql --dest mysql --dest-access")
    assert (done.exit_code, done.stdout) == (2, "")
